namespace Ongrad;

/// <summary>Overrides what a file says about BatchNorm in training.</summary>
public enum BatchNormMode
{
    /// <summary>Use the statistics of the batch.</summary>
    Live,
    /// <summary>Use the stored statistics.</summary>
    Frozen,
}

/// <summary>The options of <see cref="Model.Forward"/>.</summary>
public sealed class ForwardOptions
{
    /// <summary>The weights or inputs to differentiate against. By default, the weights.</summary>
    public IReadOnlyList<string>? WithRespectTo { get; init; }
    /// <summary>Other tensors to give than the model's outputs.</summary>
    public IReadOnlyList<string>? Outputs { get; init; }
    /// <summary>Whether BatchNorm and Dropout do what the file says for training. By default, they do not.</summary>
    public bool? Training { get; init; }
    /// <summary>Overrides the file for BatchNorm.</summary>
    public BatchNormMode? BatchNorm { get; init; }
    /// <summary>Overrides the file for Dropout.</summary>
    public bool? Dropout { get; init; }
    /// <summary>Whether an embedding's padding row gets a gradient. By default, it does not.</summary>
    public bool? TrainPadding { get; init; }
    /// <summary>Fixes the dropout masks, which otherwise differ for each call.</summary>
    public long? Seed { get; init; }

    internal string ToJson() => Json.Options(
        ("wrt", WithRespectTo), ("outputs", Outputs), ("training", Training),
        ("batch_norm", BatchNorm), ("dropout", Dropout), ("train_padding", TrainPadding), ("seed", Seed));
}
