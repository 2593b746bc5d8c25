using System.Collections.ObjectModel;

namespace Ongrad;

/// <summary>Where a fit is, after a step.</summary>
public sealed record TrainingProgress
{
    /// <summary>Counts from 0.</summary>
    public long Epoch { get; init; }
    /// <summary>The batches done so far, over all epochs.</summary>
    public long Step { get; init; }
    /// <summary>The batches of the whole fit, or 0 while that is not known.</summary>
    public long TotalSteps { get; init; }
    /// <summary>This step's loss, before its update.</summary>
    public double Loss { get; init; }
}

/// <summary>What a fit has measured, before it was resumed too.</summary>
public sealed class History
{
    /// <summary>Each epoch's mean over its rows.</summary>
    public IReadOnlyList<double> Losses { get; init; } = [];
    /// <summary>Each step's loss.</summary>
    public IReadOnlyList<double> StepLosses { get; init; } = [];
    /// <summary>
    /// For each epoch: "loss" and each <see cref="Metric"/>, the same with "validation_" before them, and
    /// "learning_rate".
    /// </summary>
    public IReadOnlyDictionary<string, IReadOnlyList<double>> Curves { get; init; } =
        ReadOnlyDictionary<string, IReadOnlyList<double>>.Empty;
    /// <summary>By <see cref="FitOptions.Monitor"/>, from 0. Null until an epoch has ended.</summary>
    public int? BestEpoch { get; init; }
    /// <summary>Whether <see cref="FitOptions.Patience"/> ran out.</summary>
    public bool StoppedEarly { get; init; }
    /// <summary>The weights that were to train, but that the loss did not reach.</summary>
    public IReadOnlyList<string> UnreachedWeights { get; init; } = [];
}
