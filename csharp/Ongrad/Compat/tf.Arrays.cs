namespace Ongrad.Compat;

public static partial class tf
{
    /// <summary>The same tensor.</summary>
    public static Output identity(Operand input, string? name = null) => Unary("Identity", input, name);

    /// <summary>The same tensor, through which no gradient flows.</summary>
    public static Output stop_gradient(Operand input, string? name = null) => Unary("StopGradient", input, name);

    /// <summary>The same numbers in another dtype.</summary>
    public static Output cast(Operand x, DType dtype, string? name = null) =>
        Ops.Cast(convert_to_tensor(x), dtype, name: name);

    /// <summary>The shape in a run.</summary>
    public static Output shape(Operand input, string? name = null, DType out_type = int32) =>
        cast(Ops.Shape(convert_to_tensor(input)), out_type, name);

    /// <summary>The same elements in another shape. One size may be -1.</summary>
    public static Output reshape(Operand tensor, IntegerOperand shape, string? name = null)
    {
        var sizes = Require.NotNull(shape).Value is Literal ? shape.Value : cast(shape.Value, int64);
        return Ops.Reshape(convert_to_tensor(tensor), sizes, new() { Allowzero = true }, name);
    }

    /// <summary>The axes in another order, by default reversed.</summary>
    public static Output transpose(Operand a, Sizes? perm = null, string? name = null) =>
        Ops.Transpose(convert_to_tensor(a), new() { Perm = perm?.ToArray() }, name);

    /// <summary>With a new axis of size 1.</summary>
    public static Output expand_dims(Operand input, int axis, string? name = null) =>
        Ops.Unsqueeze(convert_to_tensor(input), [axis], name: name);

    /// <summary>Without these axes of size 1, by default all.</summary>
    public static Output squeeze(Operand input, Sizes? axis = null, string? name = null) =>
        Ops.Squeeze(convert_to_tensor(input), axis?.Any() == true ? axis.ToArray() : null, name: name);

    /// <summary>Joins tensors along an axis.</summary>
    public static Output concat(IEnumerable<Operand> values, int axis, string? name = null)
    {
        var parts = Require.NoNulls(values);
        return Ops.Concat(parts, axis, name: name, graph: GraphOf(parts));
    }

    /// <summary>Joins tensors along a new axis.</summary>
    public static Output stack(IEnumerable<Operand> values, int axis = 0, string? name = null) =>
        concat(Require.NoNulls(values).Select(value => expand_dims(value, axis)), axis, name);

    /// <summary>The slices at these indices of an axis. A negative index counts from the end.</summary>
    public static Output gather(Operand @params, IntegerOperand indices, string? name = null, int axis = 0) =>
        Ops.Gather(convert_to_tensor(@params), indices, new() { Axis = axis }, name);

    /// <summary>A new last axis, with on_value at each index. An index outside it gives only off_value.</summary>
    public static Output one_hot(
        Operand indices, int depth, double on_value = 1, double off_value = 0, DType dtype = float32,
        string? name = null)
    {
        var isOn = Ops.Equal(expand_dims(cast(indices, int64), -1), Axes(0, depth));
        using (isOn.Op.Graph.as_default())
        {
            return Ops.Where(isOn, constant(on_value, dtype), constant(off_value, dtype), name: name);
        }
    }

    /// <summary>x where the condition holds, and otherwise y. A condition that is a vector chooses rows.</summary>
    public static Output where(Operand condition, Operand x, Operand y, string? name = null)
    {
        var (a, b) = Alike(x, y);
        var holds = convert_to_tensor(condition);
        if (RankOf(holds, "where") == 1 && RankOf(a, "where") is > 1 and var rank)
        {
            holds = Ops.Unsqueeze(holds, Axes(1, rank));
        }
        return Ops.Where(holds, a, b, name: name);
    }

    private static long[] Axes(int first, int end) =>
        [.. Enumerable.Range(first, Math.Max(end - first, 0)).Select(axis => (long)axis)];

    private static int RankOf(Output tensor, string reader) => tensor.Shape?.Count
        ?? throw new UnsupportedException($"{reader} needs the rank of '{tensor}'; give its placeholder a shape");
}
