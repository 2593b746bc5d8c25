namespace Ongrad;

/// <summary>A number, a schedule for a learning rate, or in a graph a scalar tensor.</summary>
public sealed class Hyperparameter
{
    private Hyperparameter(object? option, Func<Operand>? bound) => (Option, Bound) = (option, bound);

    internal object? Option { get; }

    internal Func<Operand>? Bound { get; }

    /// <summary>A value that is asked for whenever an update is added to a graph.</summary>
    public static Hyperparameter Deferred(Func<Operand> value) => new(null, Require.NotNull(value));

    /// <summary>A fixed number.</summary>
    public static implicit operator Hyperparameter(double value) => new(value, null);

    /// <summary>A learning rate that changes with each update.</summary>
    public static implicit operator Hyperparameter(Schedule schedule) => new(Require.NotNull(schedule).Options, null);

    /// <summary>A scalar of a graph, which each run reads.</summary>
    public static implicit operator Hyperparameter(Operand scalar) =>
        scalar is null ? throw new ArgumentNullException(nameof(scalar)) : Deferred(() => scalar);
}
