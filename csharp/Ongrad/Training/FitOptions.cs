namespace Ongrad;

/// <summary>What a callback tells a fit.</summary>
public enum FitDecision
{
    /// <summary>Go on.</summary>
    Continue,
    /// <summary>End now, as after the last epoch.</summary>
    Stop,
}

public sealed partial class FitOptions
{
    /// <summary>A <see cref="DataLoader"/> or other batches, to measure in inference mode after each epoch.</summary>
    public IEnumerable<Batch>? Validation { get; init; }
    /// <summary>Called after each batch of training.</summary>
    public Func<TrainingProgress, FitDecision>? OnStep { get; init; }
    /// <summary>Called after each epoch and its validation.</summary>
    public Func<History, FitDecision>? OnEpoch { get; init; }

    internal string ToJson(int? knownBatchCount) => Json.Options(
        [
            .. Entries,
            ("validate", Validation is not null),
            ("batches_per_epoch", BatchesPerEpoch is null ? knownBatchCount : null),
        ]);
}

/// <summary>The options of <see cref="Trainer.Evaluate"/>.</summary>
public sealed class EvaluateOptions
{
    /// <summary>What to measure besides the loss.</summary>
    public IReadOnlyList<Metric>? Metrics { get; init; }
}
