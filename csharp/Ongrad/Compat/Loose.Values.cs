namespace Ongrad.Compat;

// Numbers and arrays, with the dtypes that TensorFlow gives them.
internal static partial class Loose
{
    public static bool IsFloat(DType dtype) =>
        dtype is DType.Float32 or DType.Float64 or DType.Float16 or DType.BFloat16;

    /// <summary>A value that the core can convert to the dtype, as it does among floats and among integers.</summary>
    public static Tensor Value(object? value, DType dtype, string role)
    {
        var tensor = Plain(value, role);
        return IsFloat(dtype) && !IsFloat(tensor.DType) ? Cast(tensor, dtype) : tensor;
    }

    /// <summary>A value of that dtype. With none, a double is float32, as Python's float is to TensorFlow.</summary>
    public static Tensor ExactValue(object? value, DType? dtype, string role)
    {
        var tensor = Plain(value, role);
        var wanted = dtype ?? (value is double ? DType.Float32 : tensor.DType);
        if (wanted == tensor.DType) return tensor;
        var converted = Cast(tensor, wanted);
        if (IsFloat(wanted) || Graph.RunOp("Equal", [tensor, Cast(converted, tensor.DType)])[0].AsSpan<bool>()
            .IndexOf(false) < 0) return converted;
        throw new InvalidArgumentException($"{role} has numbers that {wanted} cannot hold");
    }

    /// <summary>An operand has made a tensor of each number. This undoes that.</summary>
    public static object AsInPython(Tensor value) => (value.Shape.Length, value.DType) switch
    {
        (0, DType.Float64) => (object)value.ToScalar<double>(),
        (0, DType.Int64) when int.CreateSaturating(value.ToScalar<long>()) is var number
            && number == value.ToScalar<long>() => number,
        _ => value,
    };

    private static Tensor Plain(object? value, string role) => value switch
    {
        Tensor tensor => tensor,
        Array array => array,
        double number => number,
        float number => number,
        long number => number,
        int number => Tensor.Scalar(number),
        bool flag => flag,
        _ => throw WrongType(value, role),
    };

    private static Tensor Cast(Tensor tensor, DType dtype) =>
        Graph.RunOp("Cast", [tensor], new() { ["to"] = dtype })[0];
}
