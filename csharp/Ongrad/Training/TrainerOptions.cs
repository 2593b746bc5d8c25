namespace Ongrad;

/// <summary>The options of a <see cref="Trainer"/>.</summary>
public sealed class TrainerOptions
{
    /// <summary>What to train, as names or patterns with * and ?. By default, the model's weights.</summary>
    public IReadOnlyList<string>? Train { get; init; }
    /// <summary>Those of them to leave alone, in the same form. They cost no backward time or memory.</summary>
    public IReadOnlyList<string>? Freeze { get; init; }
    /// <summary>Weights with a rate or a decay of their own. A weight is in the first group that fits.</summary>
    public IReadOnlyList<WeightGroup>? Groups { get; init; }
    /// <summary>How many batches make one update, which is that of their joint batch. 1 by default.</summary>
    public int? Accumulate { get; init; }
    /// <summary>The most that an element of a gradient may be.</summary>
    public double? ClipValue { get; init; }
    /// <summary>The most that the norm of all gradients together may be, after <see cref="ClipValue"/>.</summary>
    public double? ClipNorm { get; init; }
    /// <summary>Batches then have no target: what a copy of this model makes of their inputs is that.</summary>
    public Model? Teacher { get; init; }
    /// <summary>Every rank starts from the weights of rank 0, and updates with the ranks' joint batch.</summary>
    public Communicator? Communicator { get; init; }
    /// <summary>The tensor that the loss reads. By default, the first float output.</summary>
    public string? Output { get; init; }
    /// <summary>Overrides the file for BatchNorm.</summary>
    public BatchNormMode? BatchNorm { get; init; }
    /// <summary>Overrides the file for Dropout.</summary>
    public bool? Dropout { get; init; }
    /// <summary>Whether an embedding's padding row trains. By default, it does not.</summary>
    public bool? TrainPadding { get; init; }
    /// <summary>Decides the dropout masks.</summary>
    public long? Seed { get; init; }

    internal (string, object?)[] Entries =>
    [
        ("train", Train),
        ("freeze", Freeze),
        ("groups", Groups?.Select(group => Require.NotNull(group).Entries)),
        ("accumulate", Accumulate),
        ("clip_value", ClipValue),
        ("clip_norm", ClipNorm),
        ("output", Output),
        ("batch_norm", BatchNorm),
        ("dropout", Dropout),
        ("train_padding", TrainPadding),
        ("seed", Seed),
    ];
}

/// <summary>Weights for which some of the optimizer's settings differ.</summary>
public sealed class WeightGroup(IEnumerable<string> weights)
{
    /// <summary>Names, or patterns with * and ?.</summary>
    public IReadOnlyList<string> Weights { get; } = Require.NoNulls(weights);
    /// <summary>It keeps its ratio to the optimizer's rate as that changes.</summary>
    public double? LearningRate { get; init; }
    /// <summary>In place of the optimizer's.</summary>
    public double? WeightDecay { get; init; }

    internal (string, object?)[] Entries =>
        [("weights", Weights), ("learning_rate", LearningRate), ("weight_decay", WeightDecay)];
}
