namespace Ongrad;

/// <summary>The options of a <see cref="Trainer"/>.</summary>
public sealed class TrainerOptions
{
    /// <summary>What to train, as names or patterns with * and ?. By default, the model's weights.</summary>
    public IReadOnlyList<string>? Train { get; init; }
    /// <summary>The output that the loss reads. By default, the first float one.</summary>
    public string? Output { get; init; }
    /// <summary>Overrides the file for BatchNorm.</summary>
    public BatchNormMode? BatchNorm { get; init; }
    /// <summary>Overrides the file for Dropout.</summary>
    public bool? Dropout { get; init; }
    /// <summary>Decides the dropout masks.</summary>
    public long? Seed { get; init; }

    internal (string, object?)[] Entries =>
        [("train", Train), ("output", Output), ("batch_norm", BatchNorm), ("dropout", Dropout), ("seed", Seed)];
}
