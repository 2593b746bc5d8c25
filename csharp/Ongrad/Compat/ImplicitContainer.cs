namespace Ongrad.Compat;

/// <summary>An argument that has a default, which null selects.</summary>
public sealed class ImplicitContainer<T>(T value) : IContainer
{
    /// <summary>The argument.</summary>
    public T Value { get; } = value;

    object? IContainer.Value => Value;

    /// <summary>Wraps an argument.</summary>
    public static implicit operator ImplicitContainer<T>(T value) => new(value);
}

internal interface IContainer
{
    object? Value { get; }
}
