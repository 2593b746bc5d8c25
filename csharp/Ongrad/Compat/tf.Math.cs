namespace Ongrad.Compat;

public static partial class tf
{
    /// <summary><see cref="sigmoid"/>, as a layer's activation.</summary>
    public static Func<Output, Output> sigmoid_fn => x => sigmoid(x);

    /// <summary><see cref="tanh"/>, as a layer's activation.</summary>
    public static Func<Output, Output> tanh_fn => x => tanh(x);

    /// <summary>x + y, element by element.</summary>
    public static Output add(Operand x, Operand y, string? name = null) => Binary("Add", x, y, name);

    /// <summary>x - y, element by element.</summary>
    public static Output subtract(Operand x, Operand y, string? name = null) => Binary("Sub", x, y, name);

    /// <summary>x * y, element by element.</summary>
    public static Output multiply(Operand x, Operand y, string? name = null) => Binary("Mul", x, y, name);

    /// <summary>x to the power y, element by element.</summary>
    public static Output pow(Operand x, Operand y, string? name = null) => Binary("Pow", x, y, name);

    /// <summary>Whether x equals y, element by element.</summary>
    public static Output equal(Operand x, Operand y, string? name = null) => Binary("Equal", x, y, name);

    /// <summary>Whether x is less than y, element by element.</summary>
    public static Output less(Operand x, Operand y, string? name = null) => Binary("Less", x, y, name);

    /// <summary>Whether x is at most y, element by element.</summary>
    public static Output less_equal(Operand x, Operand y, string? name = null) => Binary("LessOrEqual", x, y, name);

    /// <summary>Whether x is more than y, element by element.</summary>
    public static Output greater(Operand x, Operand y, string? name = null) => Binary("Greater", x, y, name);

    /// <summary>Whether x is at least y, element by element.</summary>
    public static Output greater_equal(Operand x, Operand y, string? name = null) =>
        Binary("GreaterOrEqual", x, y, name);

    /// <summary>Whether both hold, element by element.</summary>
    public static Output logical_and(Operand x, Operand y, string? name = null) => Binary("And", x, y, name);

    /// <summary>Whether either holds, element by element.</summary>
    public static Output logical_or(Operand x, Operand y, string? name = null) => Binary("Or", x, y, name);

    /// <summary>-x.</summary>
    public static Output negative(Operand x, string? name = null) => Unary("Neg", x, name);

    /// <summary>The absolute value.</summary>
    public static Output abs(Operand x, string? name = null) => Unary("Abs", x, name);

    /// <summary>-1, 0 or 1.</summary>
    public static Output sign(Operand x, string? name = null) => Unary("Sign", x, name);

    /// <summary>The square root.</summary>
    public static Output sqrt(Operand x, string? name = null) => Unary("Sqrt", x, name);

    /// <summary>e to the power x.</summary>
    public static Output exp(Operand x, string? name = null) => Unary("Exp", x, name);

    /// <summary>The natural logarithm.</summary>
    public static Output log(Operand x, string? name = null) => Unary("Log", x, name);

    /// <summary>The sine.</summary>
    public static Output sin(Operand x, string? name = null) => Unary("Sin", x, name);

    /// <summary>The cosine.</summary>
    public static Output cos(Operand x, string? name = null) => Unary("Cos", x, name);

    /// <summary>The hyperbolic tangent.</summary>
    public static Output tanh(Operand x, string? name = null) => Unary("Tanh", x, name);

    /// <summary>1 / (1 + exp(-x)).</summary>
    public static Output sigmoid(Operand x, string? name = null) => Unary("Sigmoid", x, name);

    /// <summary>The largest whole number that is at most x.</summary>
    public static Output floor(Operand x, string? name = null) => Unary("Floor", x, name);

    /// <summary>The nearest whole number, with ties to the even one.</summary>
    public static Output round(Operand x, string? name = null) => Unary("Round", x, name);

    /// <summary>The opposite.</summary>
    public static Output logical_not(Operand x, string? name = null) => Unary("Not", x, name);

    /// <summary>The sum over one axis or a list of them, by default all.</summary>
    public static Output reduce_sum(
        Operand input_tensor, Sizes? axis = null, bool keepdims = false, string? name = null) =>
        Reduce("ReduceSum", input_tensor, axis, keepdims, name);

    /// <summary>The mean over one axis or a list of them, by default all.</summary>
    public static Output reduce_mean(
        Operand input_tensor, Sizes? axis = null, bool keepdims = false, string? name = null) =>
        Reduce("ReduceMean", input_tensor, axis, keepdims, name);

    /// <summary>The largest element over one axis or a list of them, by default all.</summary>
    public static Output reduce_max(
        Operand input_tensor, Sizes? axis = null, bool keepdims = false, string? name = null) =>
        Reduce("ReduceMax", input_tensor, axis, keepdims, name);

    /// <summary>The smallest element over one axis or a list of them, by default all.</summary>
    public static Output reduce_min(
        Operand input_tensor, Sizes? axis = null, bool keepdims = false, string? name = null) =>
        Reduce("ReduceMin", input_tensor, axis, keepdims, name);

    /// <summary>The product over one axis or a list of them, by default all.</summary>
    public static Output reduce_prod(
        Operand input_tensor, Sizes? axis = null, bool keepdims = false, string? name = null) =>
        Reduce("ReduceProd", input_tensor, axis, keepdims, name);

    /// <summary>x / y. Integers are divided as floats.</summary>
    public static Output divide(Operand x, Operand y, string? name = null)
    {
        var (a, b) = Alike(x, y);
        if (Loose.IsFloat(a.DType)) return Ops.Div(a, b, name: name);
        var dtype = ElementType.Of(a.DType).Size < 4 ? float32 : float64;
        return Ops.Div(cast(a, dtype), cast(b, dtype), name: name);
    }

    /// <summary>Whether x differs from y, element by element.</summary>
    public static Output not_equal(Operand x, Operand y, string? name = null) => logical_not(equal(x, y), name);

    /// <summary>The larger of the two. Where they are equal, x gets the whole gradient.</summary>
    public static Output maximum(Operand x, Operand y, string? name = null) => Choose("Less", x, y, name);

    /// <summary>The smaller of the two. Where they are equal, x gets the whole gradient.</summary>
    public static Output minimum(Operand x, Operand y, string? name = null) => Choose("Greater", x, y, name);

    /// <summary>Each element, moved into a range.</summary>
    public static Output clip_by_value(
        Operand t, Operand clip_value_min, Operand clip_value_max, string? name = null) =>
        maximum(minimum(t, clip_value_max), clip_value_min, name);

    /// <summary>x * x.</summary>
    public static Output square(Operand x, string? name = null) => multiply(x, x, name);

    /// <summary>1 / sqrt(x).</summary>
    public static Output rsqrt(Operand x, string? name = null) => Unary("Reciprocal", sqrt(x), name);

    /// <summary>The product of matrices, or of batches of them.</summary>
    public static Output matmul(
        Operand a, Operand b, bool transpose_a = false, bool transpose_b = false, string? name = null)
    {
        var (left, right) = Alike(a, b);
        return Ops.MatMul(transpose_a ? Swapped(left) : left, transpose_b ? Swapped(right) : right, name: name);

        static Output Swapped(Output matrices)
        {
            var rank = RankOf(matrices, "matmul's transposition");
            return transpose(matrices, [.. Axes(0, rank - 2), rank - 1, rank - 2]);
        }
    }

    /// <summary>The position of the largest element along an axis.</summary>
    public static Output argmax(Operand input, int axis = 0, string? name = null, DType output_type = int64) =>
        cast(Ops.ArgMax(convert_to_tensor(input), new() { Axis = axis, Keepdims = false }), output_type, name);

    /// <summary>The position of the smallest element along an axis.</summary>
    public static Output argmin(Operand input, int axis = 0, string? name = null, DType output_type = int64) =>
        cast(Ops.ArgMin(convert_to_tensor(input), new() { Axis = axis, Keepdims = false }), output_type, name);

    /// <summary>Both as tensors of a graph. A plain value takes the dtype of the other.</summary>
    private static (Output, Output) Alike(Operand x, Operand y)
    {
        var leader = convert_to_tensor(Require.NotNull(x) is Literal && Require.NotNull(y) is not Literal ? y : x);
        using (leader.Graph.as_default())
        {
            return x is Literal && y is not Literal
                ? (convert_to_tensor(x, leader.DType), leader)
                : (leader, y is Literal ? convert_to_tensor(y, leader.DType) : Require.NotNull(y).ToOutput());
        }
    }

    private static Output Unary(string type, Operand x, string? name) =>
        GraphOf(x).Add(type, [convert_to_tensor(x)], name: name).OutputAt(0);

    private static Output Binary(string type, Operand x, Operand y, string? name)
    {
        var (a, b) = Alike(x, y);
        return a.Graph.Add(type, [a, b], name: name).OutputAt(0);
    }

    // ONNX's Max and Min would share the gradient of a tie. A NaN on either side is kept.
    private static Output Choose(string losesIf, Operand x, Operand y, string? name)
    {
        var (a, b) = Alike(x, y);
        return Ops.Where(Ops.Or(Binary(losesIf, a, b, null), not_equal(b, b)), b, a, name: name);
    }

    private static Output Reduce(string type, Operand x, Sizes? axes, bool keepsAxes, string? name)
    {
        var attributes = new OpAttributes { ["keepdims"] = keepsAxes, ["noop_with_empty_axes"] = axes is not null };
        return GraphOf(x).Add(type, [convert_to_tensor(x), axes?.ToArray()], attributes, name).OutputAt(0);
    }
}
