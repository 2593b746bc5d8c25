namespace Ongrad;

/// <summary>Trains a model's weights in place.</summary>
public sealed class Trainer : IDisposable
{
    private const int CopiesOfTheWeights = 4; // an estimate: gradients, two slots, and the activations
    private readonly NativeHandle _handle;

    /// <summary>A trainer with fresh optimizer state.</summary>
    public Trainer(Model model, Loss loss, Optimizer optimizer, TrainerOptions? options = null)
    {
        Model = Require.NotNull(model);
        var json = Json.Options([.. Require.NotNull(loss).Options, .. (options ?? new()).Entries]);
        Native.trainer_create(model.Handle, Require.NotNull(optimizer).Handle, json, out _handle);
        _handle.CountNativeBytes(CopiesOfTheWeights * model.Handle.NativeBytes);
    }

    /// <summary>The model that it trains.</summary>
    public Model Model { get; }

    /// <summary>The names of what it trains.</summary>
    public IReadOnlyList<string> WeightNames
    {
        get
        {
            Native.trainer_weight_names(Handle, out var names);
            return Take.Names(names);
        }
    }

    /// <summary>The rate of the next step. Setting it ends any schedule.</summary>
    public double LearningRate
    {
        get
        {
            Native.trainer_get_learning_rate(Handle, out var rate);
            return rate;
        }
        set => Native.trainer_set_learning_rate(Handle, value);
    }

    internal NativeHandle Handle => _handle.Of(this);

    /// <summary>Copies of the optimizer's state, each named "weight/slot".</summary>
    public TensorMap GetSlots()
    {
        Native.trainer_get_slots(Handle, out var slots);
        return Take.Map(slots);
    }

    /// <summary>Sets any of the slots.</summary>
    public void SetSlots(TensorMap slots)
    {
        using var arguments = new Arguments();
        Native.trainer_set_slots(Handle, arguments.Map(Require.NotNull(slots)));
    }

    /// <summary>Updates the weights from one batch, and returns the loss before the update.</summary>
    /// <exception cref="NotFiniteException">The loss or a gradient is not finite. Nothing was changed.</exception>
    public double Step(TensorMap inputs, Tensor? target = null, Tensor? sampleWeights = null)
    {
        using var arguments = new Arguments();
        Native.trainer_step(Handle, arguments.Batch(inputs, target, sampleWeights), out var loss);
        return loss;
    }

    /// <inheritdoc cref="Step(TensorMap, Tensor, Tensor)"/>
    public double Step(Batch batch) => Step(Require.NotNull(batch).Inputs, batch.Target, batch.SampleWeights);

    /// <inheritdoc cref="Fit(DataLoader, FitOptions, IProgress{TrainingProgress}, CancellationToken)"/>
    public History Fit(
        DataLoader loader, int epochs = 1, IProgress<TrainingProgress>? progress = null,
        CancellationToken cancellationToken = default) =>
        Fit(loader, new FitOptions { Epochs = epochs }, progress, cancellationToken);

    /// <summary>Steps through the loader, and reports after each step on the calling thread.</summary>
    /// <remarks>
    /// Cancelling, or an exception from the report, stops it between two steps. Those taken stay taken.
    /// </remarks>
    /// <exception cref="OperationCanceledException">The token was cancelled.</exception>
    public unsafe History Fit(
        DataLoader loader, FitOptions options, IProgress<TrainingProgress>? progress = null,
        CancellationToken cancellationToken = default)
    {
        var json = Json.Options(("epochs", Require.NotNull(options).Epochs));
        cancellationToken.ThrowIfCancellationRequested();
        using var callback = new StepCallback(progress, cancellationToken);
        Native.trainer_fit(
            Handle, Require.NotNull(loader).Handle, json, &StepCallback.Call, callback.User, out var result);
        var history = Take.Parsed<History>(result);
        callback.Rethrow();
        return history;
    }

    /// <summary>Releases the optimizer's state and the trainer's working memory. The model stays.</summary>
    public void Dispose() => _handle.Dispose();
}
