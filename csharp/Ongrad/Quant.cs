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
        var json = Json.Options(options?.Entries ?? []);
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
