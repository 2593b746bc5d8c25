namespace Ongrad;

// Each edit leaves this model alone, and gives one with weights of its own.
public sealed partial class Model
{
    /// <summary>It shares nothing with this model, so it can serve other threads while this one trains.</summary>
    public Model Copy() => Edited("copy");

    /// <summary>A batch that the model runs on, for edits that cannot find sizes for its free axes.</summary>
    public void SetExample(TensorMap inputs)
    {
        using var arguments = new Arguments();
        Native.model_set_example(Handle, arguments.Map(Require.NotNull(inputs)));
    }

    /// <summary>A copy that takes any batch size, where the file fixes one, checked against separate runs.</summary>
    public Model WithFreeBatch() => Edited("free_batch");

    /// <summary>A copy in which each reader of these weights, by default the merged ones, has its own.</summary>
    public Model WithSplitWeights(IEnumerable<string>? names = null) => Edited("split_weights", ("names", names));

    /// <summary>A copy in which these weights, by default all, train as one with their equals and transposes.</summary>
    public Model WithTiedWeights(IEnumerable<string>? names = null) => Edited("tie_weights", ("names", names));

    /// <summary>A copy that is cut at these tensors. What they do not need is dropped, inputs included.</summary>
    public Model WithOutputs(IEnumerable<string> names) => Edited("outputs", ("names", Require.NotNull(names)));

    /// <summary>A copy with a new linear layer, whose weights are "head.weight" and "head.bias".</summary>
    /// <remarks>In a detector, it replaces the class layers and keeps the boxes.</remarks>
    public Model WithHead(int classes, HeadOptions? options = null) =>
        Edited("head", [("classes", classes), .. options?.Entries ?? []]);

    /// <summary>A copy that lists these labels, strings or integers, as its classes. Each needs a score.</summary>
    public Model WithClasses(Tensor labels)
    {
        using var arguments = new Arguments();
        Native.model_with_classes(Handle, arguments.Borrow(Require.NotNull(labels)), out var named);
        return new Model(named, _handle.NativeBytes);
    }

    /// <summary>A copy whose output "embedding" is the mean of each sequence, padding left out.</summary>
    public Model WithMeanPooling(MeanPoolingOptions? options = null) => Edited("mean_pooling", options?.Entries ?? []);

    /// <summary>A copy that is followed by a copy of another model, and has the outputs of that.</summary>
    /// <param name="extension">Such as <see cref="Graph.ToModel"/> makes.</param>
    /// <param name="options">What its inputs read. Those that read nothing become inputs.</param>
    public Model WithExtension(Model extension, ExtensionOptions? options = null)
    {
        var json = Json.Options(options?.Entries ?? []);
        Native.model_extend(Handle, Require.NotNull(extension).Handle, json, out var extended);
        return new Model(extended, _handle.NativeBytes + extension._handle.NativeBytes);
    }

    internal Model Edited(string kind, params (string, object?)[] options)
    {
        Native.model_edit(Handle, kind, Json.Options(options), out var edited);
        return new Model(edited, _handle.NativeBytes);
    }
}
