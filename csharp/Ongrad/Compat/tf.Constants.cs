namespace Ongrad.Compat;

public static partial class tf
{
    private const int DrawsPerTruncatedNumber = 6; // All six miss once in 10^8 times, and that number is clipped.

    /// <summary>A constant. By default a double is float32 and an int is int32, as in Python.</summary>
    /// <param name="value">A number, an array or a <see cref="Tensor"/>. The last two keep their dtype.</param>
    /// <param name="dtype">What the value is converted to.</param>
    /// <param name="shape">One number fills it. Otherwise it must have as many elements as the value.</param>
    /// <param name="name">The operation's name.</param>
    public static Output constant(object value, DType? dtype = null, TensorShape? shape = null, string? name = null)
    {
        var (graph, tensor) = (get_default_graph(), Loose.ExactValue(value, dtype, nameof(value)));
        if (shape is null) return graph.Constant(tensor, name);
        return tensor.Length == 1
            ? Ops.Expand(graph.Constant(tensor.Reshape([])), shape, name: name)
            : graph.Constant(tensor.Reshape(shape.KnownSizes), name);
    }

    /// <summary>A tensor of a graph as it is, and any other value as a <see cref="constant"/>.</summary>
    public static Output convert_to_tensor(object value, DType? dtype = null)
    {
        if (value is Literal literal) return constant(Loose.AsInPython(literal.Value), dtype);
        if (value is not IGraphNodeBase node) return constant(value, dtype);
        var tensor = node.ToOutput();
        return (dtype ?? tensor.DType) == tensor.DType
            ? tensor
            : throw new InvalidArgumentException($"'{tensor}' is {tensor.DType}; expected {dtype}");
    }

    /// <summary>All zeros.</summary>
    public static Output zeros(TensorShape shape, DType dtype = float32, string? name = null) =>
        constant(0, dtype, Require.NotNull(shape), name);

    /// <summary>All ones.</summary>
    public static Output ones(TensorShape shape, DType dtype = float32, string? name = null) =>
        constant(1, dtype, Require.NotNull(shape), name);

    /// <summary>Zeros in the shape of a tensor.</summary>
    public static Output zeros_like(Operand tensor, DType? dtype = null, string? name = null) =>
        FilledLike(convert_to_tensor(tensor), 0, dtype, name);

    /// <summary>Ones in the shape of a tensor.</summary>
    public static Output ones_like(Operand tensor, DType? dtype = null, string? name = null) =>
        FilledLike(convert_to_tensor(tensor), 1, dtype, name);

    /// <summary>New numbers from a normal distribution in each run.</summary>
    public static Output random_normal(
        TensorShape shape, double mean = 0, double stddev = 1, DType dtype = float32, int? seed = null,
        string? name = null) => Ops.RandomNormal(
            Require.NotNull(shape).KnownSizes,
            new() { Mean = (float)mean, Scale = (float)stddev, Dtype = dtype, Seed = seed }, name, get_default_graph());

    /// <summary>New floats from a uniform distribution in each run.</summary>
    public static Output random_uniform(
        TensorShape shape, double minval = 0, double maxval = 1, DType dtype = float32, int? seed = null,
        string? name = null) => Ops.RandomUniform(
            Require.NotNull(shape).KnownSizes,
            new() { Low = (float)minval, High = (float)maxval, Dtype = dtype, Seed = seed }, name, get_default_graph());

    /// <summary>Like <see cref="random_normal"/>, and draws again past two standard deviations.</summary>
    public static Output truncated_normal(
        TensorShape shape, double mean = 0, double stddev = 1, DType dtype = float32, int? seed = null,
        string? name = null)
    {
        var draws = random_normal([DrawsPerTruncatedNumber, .. Require.NotNull(shape)], 0, 1, dtype, seed);
        Output kept = Ops.Gather(draws, 0);
        for (var draw = 1; draw < DrawsPerTruncatedNumber; draw++)
        {
            kept = Ops.Where(Ops.Abs(kept) <= 2, kept, Ops.Gather(draws, draw));
        }
        return Ops.Add(Ops.Clip(kept, -2, 2) * stddev, mean, name: name);
    }

    private static Output FilledLike(Output tensor, int number, DType? dtype, string? name)
    {
        var value = Loose.ExactValue(number, dtype ?? tensor.DType, nameof(number));
        return Ops.Expand(tensor.Graph.Constant(value), Ops.Shape(tensor), name: name);
    }
}
