namespace Ongrad;

/// <summary>The options of a fit.</summary>
public sealed class FitOptions
{
    /// <summary>How often to go through the loader, 1 by default.</summary>
    public int? Epochs { get; init; }
}

/// <summary>Where a fit is, after a step.</summary>
public sealed record TrainingProgress
{
    /// <summary>Counts from 0.</summary>
    public long Epoch { get; init; }
    /// <summary>The steps done so far, over all epochs.</summary>
    public long Step { get; init; }
    /// <summary>The steps of the whole fit.</summary>
    public long TotalSteps { get; init; }
    /// <summary>This step's loss, before its update.</summary>
    public double Loss { get; init; }
}

/// <summary>How a fit went.</summary>
public sealed class History
{
    /// <summary>Each epoch's mean over its rows.</summary>
    public IReadOnlyList<double> Losses { get; init; } = [];
    /// <summary>Each step's loss.</summary>
    public IReadOnlyList<double> StepLosses { get; init; } = [];
}
