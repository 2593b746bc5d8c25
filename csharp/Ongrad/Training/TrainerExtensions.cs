namespace Ongrad;

/// <summary>Short forms of a <see cref="Trainer"/>'s methods.</summary>
public static class TrainerExtensions
{
    // As an overload in Trainer, this would make Fit(batches, new() { ... }) ambiguous.
    /// <inheritdoc cref="Trainer.Fit(IEnumerable{Batch}, FitOptions, IProgress{TrainingProgress}, CancellationToken)"/>
    public static History Fit(
        this Trainer trainer, IEnumerable<Batch> batches, int epochs = 1, IProgress<TrainingProgress>? progress = null,
        CancellationToken cancellationToken = default) =>
        Require.NotNull(trainer).Fit(batches, new FitOptions { Epochs = epochs }, progress, cancellationToken);

    /// <summary>Fits on a thread of its own, from which it reports and reads the batches.</summary>
    public static Task<History> FitAsync(
        this Trainer trainer, IEnumerable<Batch> batches, int epochs = 1, IProgress<TrainingProgress>? progress = null,
        CancellationToken cancellationToken = default) =>
        Require.NotNull(trainer).FitAsync(batches, new FitOptions { Epochs = epochs }, progress, cancellationToken);
}
