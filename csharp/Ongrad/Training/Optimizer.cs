namespace Ongrad;

/// <summary>An update rule, for trainers, arrays and graphs. Its settings are checked when it is first used.</summary>
/// <remarks>Each <see cref="Trainer"/> has its own state. In a graph, the state is in slot variables.</remarks>
public abstract partial class Optimizer
{
    private readonly Lazy<NativeHandle> _handle;

    private protected Optimizer(string kind, Hyperparameter learningRate)
    {
        LearningRate = Require.NotNull(learningRate);
        _handle = new(() => Create(kind));
    }

    /// <summary>The size of a step.</summary>
    public Hyperparameter LearningRate { get; }

    /// <summary>Names its operations and slots in a graph.</summary>
    public string? Name { get; init; }

    /// <summary>Its updates then take the sum of the ranks' gradients, and a trainer made with it has this.</summary>
    public Communicator? Communicator { get; init; }

    internal NativeHandle Handle => _handle.Value;

    private protected abstract (string Key, object? Value)[] OwnSettings { get; }

    private (string Key, object? Value)[] Settings => [("learning_rate", LearningRate), ("name", Name), .. OwnSettings];

    private IEnumerable<(string Key, Func<Operand> Value)> BoundSettings =>
        from setting in Settings
        let bound = (setting.Value as Hyperparameter)?.Bound
        where bound is not null
        select (setting.Key, bound);

    /// <summary>One update, for a training loop of the caller's own. It returns the new state.</summary>
    /// <param name="state">The tensor "weight", and each slot under its name.</param>
    /// <param name="gradient">The gradient of the weight.</param>
    /// <param name="learningRate">The rate of this step.</param>
    /// <param name="step">Counts from 1.</param>
    public TensorMap Update(TensorMap state, Tensor gradient, double learningRate, long step)
    {
        using var arguments = new Arguments();
        Native.optimizer_update(
            Handle, arguments.Map(Require.NotNull(state)), arguments.Borrow(Require.NotNull(gradient)),
            learningRate, step, out var updated);
        return Take.Map(updated);
    }

    private NativeHandle Create(string kind)
    {
        var options = Settings.Select(item => item.Value is Hyperparameter given ? (item.Key, given.Option) : item);
        var bound = BoundSettings.Select(setting => setting.Key);
        Native.optimizer_create(kind, Json.Options([.. options, ("bound", bound)]), out var handle);
        if (Communicator is not null) Native.optimizer_set_communicator(handle, Communicator.Handle);
        return handle;
    }
}
