namespace Ongrad;

public sealed partial class Trainer
{
    /// <summary>The latest fit's history, also if it was cancelled. Null while it runs, or if a step failed.</summary>
    public History? LastHistory { get; private set; }

    /// <summary>Trains on a <see cref="DataLoader"/>, or on other batches, which each epoch enumerates anew.</summary>
    /// <remarks>
    /// It reports after each step, on the calling thread. Cancelling, or an exception from the caller's own code, stops
    /// it between two batches. The steps taken stay taken. Cancelling, or an exception from a callback, also saves the
    /// checkpoint.
    /// </remarks>
    /// <exception cref="OperationCanceledException">The token was cancelled.</exception>
    public History Fit(
        IEnumerable<Batch> batches, FitOptions options, IProgress<TrainingProgress>? progress = null,
        CancellationToken cancellationToken = default) =>
        FitFrom(new BatchSource(Require.NotNull(batches)), options, progress, cancellationToken);

    /// <summary>Trains on the batches that a function gives for each epoch's number, which counts from 0.</summary>
    /// <remarks>To resume bit for bit, the number must decide the batches. The fit skips those it has done.</remarks>
    /// <exception cref="OperationCanceledException">The token was cancelled.</exception>
    public History Fit(
        Func<int, IEnumerable<Batch>> batchesOfEpoch, FitOptions options, IProgress<TrainingProgress>? progress = null,
        CancellationToken cancellationToken = default) =>
        FitFrom(new BatchSource(Require.NotNull(batchesOfEpoch)), options, progress, cancellationToken);

    /// <summary>Fits on a thread of its own, from which it reports and reads the batches.</summary>
    /// <remarks>The task is cancelled only once the fit has stopped and saved its checkpoint.</remarks>
    public Task<History> FitAsync(
        IEnumerable<Batch> batches, FitOptions options, IProgress<TrainingProgress>? progress = null,
        CancellationToken cancellationToken = default) =>
        StartFit(new BatchSource(Require.NotNull(batches)), Require.NotNull(options), progress, cancellationToken);

    /// <summary>The same, on the batches that a function gives for each epoch's number.</summary>
    public Task<History> FitAsync(
        Func<int, IEnumerable<Batch>> batchesOfEpoch, FitOptions options, IProgress<TrainingProgress>? progress = null,
        CancellationToken cancellationToken = default) => StartFit(
            new BatchSource(Require.NotNull(batchesOfEpoch)), Require.NotNull(options), progress, cancellationToken);

    /// <summary>The "loss" and each <see cref="Metric"/> over the batches, in inference mode.</summary>
    /// <exception cref="OperationCanceledException">The token was cancelled.</exception>
    public IReadOnlyDictionary<string, double> Evaluate(
        IEnumerable<Batch> batches, EvaluateOptions? options = null, CancellationToken cancellationToken = default)
    {
        var json = Json.Options(("only_validate", true), ("metrics", options?.Metrics));
        using var fit = new NativeFit(Handle, null, new BatchSource(Require.NotNull(batches)), json);
        while (fit.Advance(cancellationToken) != Native.FIT_DONE) { }
        return fit.GetHistory().Curves.ToDictionary(curve => curve.Key, curve => curve.Value[0]);
    }

    private Task<History> StartFit(
        BatchSource training, FitOptions options, IProgress<TrainingProgress>? progress, CancellationToken cancellation)
    {
        LastHistory = null;
        return Task.Factory.StartNew(
            () => FitFrom(training, options, progress, cancellation), cancellation,
            TaskCreationOptions.LongRunning | TaskCreationOptions.DenyChildAttach, TaskScheduler.Default);
    }

    private History FitFrom(
        BatchSource training, FitOptions options, IProgress<TrainingProgress>? progress, CancellationToken cancellation)
    {
        LastHistory = null;
        var json = Require.NotNull(options).ToJson(training.KnownCount);
        var validation = options.Validation is null ? null : new BatchSource(options.Validation);
        cancellation.ThrowIfCancellationRequested(); // Creating a fit may already load or save a checkpoint.
        using var fit = new NativeFit(Handle, training, validation, json);
        try
        {
            return LastHistory = RunToTheEnd(fit, options, progress, cancellation);
        }
        catch when (!fit.HasFailed) // After a failed step the checkpoint stays as it was.
        {
            fit.Cancel();
            LastHistory = fit.GetHistory();
            throw;
        }
    }

    private static History RunToTheEnd(
        NativeFit fit, FitOptions options, IProgress<TrainingProgress>? progress, CancellationToken cancellation)
    {
        while (true)
        {
            switch (fit.Advance(cancellation))
            {
                case Native.FIT_STEPPED:
                    var position = fit.GetProgress();
                    progress?.Report(position);
                    if (options.OnStep?.Invoke(position) == FitDecision.Stop) fit.Stop();
                    break;
                case Native.FIT_EPOCH_ENDED:
                    if (options.OnEpoch?.Invoke(fit.GetHistoryAfterEpoch()) == FitDecision.Stop) fit.Stop();
                    break;
                case Native.FIT_DONE:
                    return fit.GetHistory();
            }
        }
    }
}
