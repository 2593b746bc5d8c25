namespace Ongrad;

/// <summary>Trains a model's weights in place.</summary>
public sealed partial class Trainer : IDisposable
{
    private const int CopiesOfTheWeights = 4; // an estimate: gradients, two slots, and the activations
    private readonly NativeHandle _handle;
    private readonly long _modelBytes;

    /// <summary>A trainer with fresh optimizer state.</summary>
    public Trainer(Model model, Loss loss, Optimizer optimizer, TrainerOptions? options = null)
    {
        Model = Require.NotNull(model);
        var json = Json.Options([.. Require.NotNull(loss).Options, .. (options ?? new()).Entries]);
        var rule = Require.NotNull(optimizer).Handle;
        var (own, teacher) = (loss.Model?.Handle, options?.Teacher?.Handle);
        if (own is not null && teacher is not null)
            throw new InvalidArgumentException("a trainer with a teacher takes a named loss, not a loss model");
        if (teacher is not null) Native.trainer_create_with_teacher(model.Handle, teacher, rule, json, out _handle);
        else if (own is not null) Native.trainer_create_with_loss(model.Handle, own, rule, json, out _handle);
        else Native.trainer_create(model.Handle, rule, json, out _handle);
        _modelBytes = model.Handle.NativeBytes;
        _handle.CountNativeBytes(CopiesOfTheWeights * _modelBytes);
        if (options?.Communicator is { } ranks) Native.trainer_set_communicator(_handle, ranks.Handle);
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

    /// <summary>Those of them that no step so far had a gradient for. Empty before the first step.</summary>
    public IReadOnlyList<string> UnreachedWeights
    {
        get
        {
            Native.trainer_unreached_weights(Handle, out var names);
            return Take.Names(names);
        }
    }

    /// <summary>The updates made, which is the time of a schedule.</summary>
    public long StepCount
    {
        get
        {
            Native.trainer_step_count(Handle, out var count);
            return count;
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

    /// <summary>What will train, what was recovered of the model that was exported, and what was guessed.</summary>
    public TrainingSummary GetSummary()
    {
        Native.trainer_summary(Handle, out var json);
        return new(Take.Parsed(json));
    }

    /// <summary>A new model with the moving average that <see cref="TrainerOptions.Average"/> keeps.</summary>
    public Model GetAveragedModel()
    {
        Native.trainer_averaged_model(Handle, out var averaged);
        return new(averaged, _modelBytes);
    }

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
    public double Step(TensorMap inputs, Tensor? target = null, Tensor? sampleWeights = null) =>
        Step(new Batch(inputs, target) { SampleWeights = sampleWeights });

    /// <inheritdoc cref="Step(TensorMap, Tensor, Tensor)"/>
    public double Step(Batch batch)
    {
        using var arguments = new Arguments();
        Native.trainer_step(Handle, arguments.Batch(Require.NotNull(batch)), out var loss);
        return loss;
    }

    /// <summary>Makes an update of the batches that have accumulated, if any.</summary>
    public void Flush() => Native.trainer_flush(Handle);

    /// <summary>A tape of the weights that train, in this trainer's mode and with its next step's dropout.</summary>
    public Tape Forward(TensorMap inputs)
    {
        using var arguments = new Arguments();
        Native.trainer_forward(Handle, arguments.Map(Require.NotNull(inputs)), out var tape);
        return new Tape(tape);
    }

    /// <summary>Takes a step for a loss in the caller's own code.</summary>
    /// <param name="tape">Any tape of the model, such as <see cref="Forward"/> makes.</param>
    /// <param name="gradients">Those of the tape's outputs, or those that <see cref="Tape.Backward"/> gives.</param>
    public void Apply(Tape tape, TensorMap gradients)
    {
        using var arguments = new Arguments();
        Native.trainer_apply(Handle, Require.NotNull(tape).Handle, arguments.Map(Require.NotNull(gradients)));
    }

    /// <summary>Writes one safetensors file, atomically, from which training goes on bit for bit.</summary>
    /// <param name="path">An earlier file there stays whole if the save fails.</param>
    /// <param name="loader">For a loop of the caller's own, to record its position. A fit records its own.</param>
    public void SaveCheckpoint(string path, DataLoader? loader = null) =>
        Native.trainer_save_checkpoint(Handle, path, loader?.Handle ?? NativeHandle.Null);

    /// <summary>Goes back to a checkpoint. The next fit finishes one that was under way.</summary>
    /// <param name="path">A file that is damaged, newer, or of another model or optimizer is refused.</param>
    /// <param name="loader">For a loop of the caller's own. Its next epoch goes on after the last batch taken.</param>
    public void LoadCheckpoint(string path, DataLoader? loader = null) =>
        Native.trainer_load_checkpoint(Handle, path, loader?.Handle ?? NativeHandle.Null);

    /// <summary>Releases the optimizer's state and the trainer's working memory. The model stays.</summary>
    public void Dispose() => _handle.Dispose();
}
