namespace Ongrad;

/// <summary>An attribute that ONNX stores as 0 or 1. It takes a bool, or the number.</summary>
public readonly record struct Flag
{
    private readonly long _number;

    private Flag(long number) => _number = number;

    /// <summary>1 for true.</summary>
    public static implicit operator Flag(bool value) => new(value ? 1 : 0);

    /// <summary>As ONNX stores it.</summary>
    public static implicit operator Flag(long number) => new(number);

    /// <summary>As ONNX stores it.</summary>
    public static implicit operator long(Flag flag) => flag._number;

    /// <summary>The number.</summary>
    public override string ToString() => $"{_number}";
}
