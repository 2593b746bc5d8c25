namespace Ongrad;

/// <summary>Quantization-aware training: prepare a model, train it as any other, and convert it.</summary>
public static unsafe class Quant
{
    /// <summary>The pattern of a prepared model's ranges, for <see cref="TrainerOptions.Freeze"/> or a group.</summary>
    public static string Ranges => "quant.range/*";

    /// <summary>A copy with BatchNorm folded and fake quantization in it, ready for a <see cref="Trainer"/>.</summary>
    /// <param name="model">One that is quantized already keeps its ranges, and needs no data.</param>
    /// <param name="calibration">A <see cref="DataLoader"/> or other batches. Only their inputs are read.</param>
    /// <param name="options">What is quantized, and how finely.</param>
    public static Model Prepare(Model model, IEnumerable<Batch>? calibration = null, QuantOptions? options = null)
    {
        var json = Json.Options(
            ("weight_bits", options?.WeightBits), ("activation_bits", options?.ActivationBits),
            ("reduce_range", options?.ReduceRange), ("float_layers", options?.FloatLayers));
        using var arguments = new Arguments();
        var (loader, batches) = Samples(arguments, calibration ?? []);
        fixed (nint* first = batches)
        {
            Native.quant_prepare(Require.NotNull(model).Handle, loader, first, batches.Length, json, out var prepared);
            return new Model(prepared, model.Handle.NativeBytes);
        }
    }

    /// <summary>In standard operators: QuantizeLinear and DequantizeLinear, int8 weights and int32 biases.</summary>
    public static Model Convert(Model prepared)
    {
        Native.quant_convert(Require.NotNull(prepared).Handle, out var converted);
        return new Model(converted, prepared.Handle.NativeBytes);
    }

    /// <summary>What each layer of a prepared model loses. It goes over the data once for each layer.</summary>
    public static QuantReport Report(Model prepared, IEnumerable<Batch> data)
    {
        using var arguments = new Arguments();
        var (loader, batches) = Samples(arguments, Require.NotNull(data));
        fixed (nint* first = batches)
        {
            Native.quant_report(Require.NotNull(prepared).Handle, loader, first, batches.Length, "{}", out var json);
            return new(Take.Parsed(json));
        }
    }

    // The inputs are copied, since an iterator may fill one array again and again.
    private static (NativeHandle Loader, nint[] Batches) Samples(Arguments arguments, IEnumerable<Batch> data) =>
        data is DataLoader loader
            ? (loader.Handle, [])
            : (NativeHandle.Null, [.. data.Select(batch => arguments.CopyOfInputs(batch).DangerousGetHandle())]);
}

/// <summary>The options of <see cref="Quant.Prepare"/>.</summary>
public sealed class QuantOptions
{
    /// <summary>From 2 to 8, the default.</summary>
    public int? WeightBits { get; init; }
    /// <summary>From 2 to 8, the default.</summary>
    public int? ActivationBits { get; init; }
    /// <summary>Holds weights to 7 bits, since x86 without VNNI saturates with 8. True by default.</summary>
    public bool? ReduceRange { get; init; }
    /// <summary>
    /// Layers to leave alone: names, patterns or parts of names, of a node, its operator, its weights or its bias.
    /// </summary>
    public IReadOnlyList<string>? FloatLayers { get; init; }
}

/// <summary>Each error is the size of a change, as a share of the size of what changed.</summary>
public sealed class QuantReport
{
    internal QuantReport(Answer json)
    {
        Error = json["error"].Number;
        Layers = json["layers"].List(entry => new QuantLayerReport(entry));
        FloatLayers = json["float_layers"].Texts;
    }

    /// <summary>Of the model's outputs.</summary>
    public double Error { get; }
    /// <summary>The quantized ones, in the model's order.</summary>
    public IReadOnlyList<QuantLayerReport> Layers { get; }
    /// <summary>Those whose products stay in float.</summary>
    public IReadOnlyList<string> FloatLayers { get; }
}

/// <summary>What one layer loses.</summary>
public sealed class QuantLayerReport
{
    internal QuantLayerReport(Answer json)
    {
        Name = json["name"].Text;
        Operator = json["operator"].Text;
        Error = json["error"].Number;
        WeightError = json["weight_error"].IsNull ? null : json["weight_error"].Number;
    }

    /// <summary>Its node's, as <see cref="QuantOptions.FloatLayers"/> takes it.</summary>
    public string Name { get; }
    /// <summary>Such as "Conv".</summary>
    public string Operator { get; }
    /// <summary>Of the model's outputs, if only this layer is quantized.</summary>
    public double Error { get; }
    /// <summary>Of its weights, if it has any.</summary>
    public double? WeightError { get; }
}
