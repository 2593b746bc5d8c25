namespace Ongrad;

/// <summary>What to measure besides the loss.</summary>
public enum Metric
{
    /// <summary>"accuracy": how often the right class has the highest score.</summary>
    Accuracy,
    /// <summary>"top5_accuracy": how often it has one of the five highest.</summary>
    Top5Accuracy,
    /// <summary>"mae": the mean absolute error.</summary>
    MeanAbsoluteError,
    /// <summary>"mse": the mean squared error.</summary>
    MeanSquaredError,
}

/// <summary>What a callback tells a fit.</summary>
public enum FitDecision
{
    /// <summary>Go on.</summary>
    Continue,
    /// <summary>End now, as after the last epoch.</summary>
    Stop,
}

/// <summary>The options of a fit.</summary>
public sealed class FitOptions
{
    /// <summary>How often to go through the batches, 1 by default.</summary>
    public int? Epochs { get; init; }
    /// <summary>For <see cref="TrainingProgress.TotalSteps"/>, where the batches are not a collection.</summary>
    public int? BatchesPerEpoch { get; init; }
    /// <summary>A <see cref="DataLoader"/> or other batches, to measure in inference mode after each epoch.</summary>
    public IEnumerable<Batch>? Validation { get; init; }
    /// <summary>Each adds a curve to the history, and another with validation.</summary>
    public IReadOnlyList<Metric>? Metrics { get; init; }
    /// <summary>The curve that says which epoch is best. By default "validation_loss", or else "loss".</summary>
    public string? Monitor { get; init; }
    /// <summary>By how much an epoch must beat the best, 0 by default.</summary>
    public double? MinDelta { get; init; }
    /// <summary>Stops after this many epochs without a new best.</summary>
    public int? Patience { get; init; }
    /// <summary>Whether it ends with the best epoch's weights. By default, it does with a patience.</summary>
    public bool? KeepBest { get; init; }
    /// <summary>The path of a checkpoint to save after each epoch.</summary>
    public string? Checkpoint { get; init; }
    /// <summary>Saves it after this many batches too.</summary>
    public int? CheckpointEvery { get; init; }
    /// <summary>
    /// True to load <see cref="Checkpoint"/> if it exists, and to go on with the trainer's last fit until that has done
    /// <see cref="Epochs"/> in all. By default, it goes on only with an unfinished fit of a loaded checkpoint.
    /// </summary>
    public bool? Resume { get; init; }
    /// <summary>Called after each batch of training.</summary>
    public Func<TrainingProgress, FitDecision>? OnStep { get; init; }
    /// <summary>Called after each epoch and its validation.</summary>
    public Func<History, FitDecision>? OnEpoch { get; init; }

    internal (string, object?)[] EntriesWith(int? knownBatchCount) =>
    [
        ("epochs", Epochs),
        ("batches_per_epoch", BatchesPerEpoch ?? knownBatchCount),
        ("validate", Validation is not null),
        ("metrics", Metrics),
        ("monitor", Monitor),
        ("min_delta", MinDelta),
        ("patience", Patience),
        ("keep_best", KeepBest),
        ("checkpoint", Checkpoint),
        ("checkpoint_every", CheckpointEvery),
        ("resume", Resume),
    ];
}

/// <summary>The options of <see cref="Trainer.Evaluate"/>.</summary>
public sealed class EvaluateOptions
{
    /// <summary>What to measure besides the loss.</summary>
    public IReadOnlyList<Metric>? Metrics { get; init; }
}
