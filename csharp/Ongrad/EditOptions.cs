namespace Ongrad;

/// <summary>The options of <see cref="Model.WithHead"/>.</summary>
public sealed class HeadOptions
{
    /// <summary>
    /// The tensor that the head follows. By default it replaces the layer that makes the first float output, or follows
    /// that output if no linear layer makes it.
    /// </summary>
    public string? After { get; init; }
    /// <summary>Decides the head's first weights.</summary>
    public long? Seed { get; init; }
}

/// <summary>The options of <see cref="Model.WithMeanPooling"/>.</summary>
public sealed class MeanPoolingOptions
{
    /// <summary>The input that is 0 for padding, "attention_mask" by default. Empty for none.</summary>
    public string? Mask { get; init; }
    /// <summary>The tensor of [batch, steps, features] to pool. By default, the first float output.</summary>
    public string? After { get; init; }
    /// <summary>Whether each embedding is scaled to a length of 1. By default, it is not.</summary>
    public bool? Normalize { get; init; }
}

/// <summary>The options of <see cref="Model.WithExtension"/>.</summary>
public sealed class ExtensionOptions
{
    /// <summary>
    /// The tensors that the extension's first inputs read. By default, each reads the tensor of its name, or else the
    /// first reads the first float output.
    /// </summary>
    public IReadOnlyList<string>? After { get; init; }
    /// <summary>The extension's inputs that read those tensors, in place of its first ones.</summary>
    public IReadOnlyList<string>? Inputs { get; init; }
}
