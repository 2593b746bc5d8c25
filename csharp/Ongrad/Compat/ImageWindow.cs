namespace Ongrad.Compat;

/// <summary>TensorFlow's conventions for a window over images, on top of ONNX's NCHW operators.</summary>
internal sealed class ImageWindow
{
    private readonly string _padding;

    public ImageWindow(string padding, string dataFormat)
    {
        _padding = Require.NotNull(padding).ToUpperInvariant() switch
        {
            "SAME" => "SAME_UPPER",
            "VALID" => "VALID",
            _ => throw new UnsupportedException($"padding is '{padding}'; expected 'same' or 'valid'"),
        };
        HasChannelsLast = dataFormat switch
        {
            "NHWC" or "channels_last" => true,
            "NCHW" or "channels_first" => false,
            _ => throw new UnsupportedException($"data_format is '{dataFormat}'; expected channels last or first"),
        };
    }

    public bool HasChannelsLast { get; }

    /// <summary>The height and the width, from one number, both, or a number for each of the four axes.</summary>
    public long[] Pair(Sizes sizes, string role) => Require.NotNull(sizes, role).ToArray() switch
    {
        [var both] => [both, both],
        [var height, var width] => [height, width],
        [1, var height, var width, 1] when HasChannelsLast => [height, width],
        [1, 1, var height, var width] when !HasChannelsLast => [height, width],
        _ => throw new UnsupportedException(
            $"{role} is [{string.Join(", ", sizes)}]; it may span only rows and columns"),
    };

    /// <summary>The kernel is [height, width, inputs, outputs].</summary>
    public Output Convolve(Output images, Operand kernel, Operand? bias, Sizes strides, Sizes? dilations, string? name)
    {
        var filters = Ops.Transpose(kernel, new() { Perm = [3, 2, 0, 1] }, graph: images.Graph);
        var (steps, gaps) = (Pair(strides, nameof(strides)), Pair(dilations ?? 1, nameof(dilations)));
        var attributes = new ConvAttributes { AutoPad = _padding, Strides = steps, Dilations = gaps };
        return InNchw(images, x => Ops.Conv(x, filters, bias, attributes), name);
    }

    /// <summary>As in TensorFlow, padding counts neither for a maximum nor for a mean.</summary>
    public Output Pool(string type, Output images, Sizes size, Sizes strides, string? name)
    {
        var attributes = new OpAttributes
        {
            ["auto_pad"] = _padding,
            ["kernel_shape"] = Pair(size, "the pool's size"),
            ["strides"] = Pair(strides, nameof(strides)),
        };
        return InNchw(images, x => x.Graph.Add(type, [x], attributes).OutputAt(0), name);
    }

    private Output InNchw(Output images, Func<Output, Output> apply, string? name) => HasChannelsLast
        ? tf.transpose(apply(tf.transpose(images, [0, 3, 1, 2])), [0, 2, 3, 1], name)
        : tf.identity(apply(images), name);
}
