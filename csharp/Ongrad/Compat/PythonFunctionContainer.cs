namespace Ongrad.Compat;

/// <summary>A function of no arguments that builds a loss or a list of them, or gives a setting.</summary>
public sealed class PythonFunctionContainer(Func<object> function)
{
    private readonly Func<object> _function = Require.NotNull(function);

    /// <summary>Wraps a function.</summary>
    public static PythonFunctionContainer Of<T>(Func<T> function) where T : notnull =>
        function is null ? throw new ArgumentNullException(nameof(function)) : new(() => function());

    /// <summary>Wraps a function.</summary>
    public static implicit operator PythonFunctionContainer(Func<object> function) => new(function);

    /// <summary>Calls it.</summary>
    public object Invoke() => _function();
}
