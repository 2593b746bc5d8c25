namespace Ongrad;

/// <summary>What a <see cref="Trainer"/> minimizes.</summary>
public sealed class Loss
{
    private readonly NativeHandle? _handle;

    private Loss(string kind, LossOptions? options)
    {
        Options = [("loss", kind), ("reduction", options?.Reduction), .. options?.OwnEntries ?? []];
        Native.loss_create(Json.Options(Options), out _handle);
    }

    private Loss(Model model) => (Model, Options) = (model, []);

    internal (string, object?)[] Options { get; }

    internal Model? Model { get; }

    /// <summary>For class labels or soft targets. A final Softmax or LogSoftmax is not applied twice.</summary>
    public static Loss CrossEntropy(CrossEntropyOptions? options = null) => new("cross_entropy", options);

    /// <summary>For targets from 0 to 1, each on its own. A final Sigmoid is not applied twice.</summary>
    public static Loss BinaryCrossEntropy(BinaryCrossEntropyOptions? options = null) =>
        new("binary_cross_entropy", options);

    /// <summary>The squared difference from the target.</summary>
    public static Loss MeanSquaredError(LossOptions? options = null) => new("mse", options);

    /// <summary>The absolute difference from the target.</summary>
    public static Loss L1(LossOptions? options = null) => new("l1", options);

    /// <summary>Half the squared difference near the target, and linear further away.</summary>
    public static Loss Huber(HuberLossOptions? options = null) => new("huber", options);

    /// <summary>One minus the cosine between each output vector and its target.</summary>
    public static Loss Cosine(LossOptions? options = null) => new("cosine", options);

    /// <summary>Ranks each row's partner in <see cref="Batch.TargetInputs"/> above those of the other rows.</summary>
    public static Loss Contrastive(ContrastiveLossOptions? options = null) => new("contrastive", options);

    /// <summary>How far the classes' probabilities are from those of <see cref="TrainerOptions.Teacher"/>.</summary>
    public static Loss Distillation(DistillationLossOptions? options = null) => new("distillation", options);

    /// <summary>A weighted sum of the absolute and the squared difference from the target.</summary>
    public static Loss Elastic(ElasticLossOptions? options = null) => new("elastic", options);

    /// <summary>The log loss of the output's sigmoid, for targets from 0 to 1.</summary>
    public static Loss Log(LogLossOptions? options = null) => new("log", options);

    /// <summary>For a model whose output is the loss already. A batch then has no target.</summary>
    public static Loss ModelOutput(LossOptions? options = null) => new("output", options);

    /// <summary>The mean of the first output of another model, such as <see cref="Graph.ToModel"/> makes.</summary>
    /// <remarks>
    /// Each of its inputs reads by name: "output", "target", "sample_weights", a tensor of the trained model or an
    /// input of the batch. "target/NAME" is a tensor of the pass that <see cref="Batch.TargetInputs"/> feed. Its own
    /// weights train too. It may be disposed once the trainer is made.
    /// </remarks>
    public static Loss FromModel(Model loss) => new(Require.NotNull(loss));

    /// <summary>The loss and its gradient, for a training loop of the caller's own.</summary>
    public LossEvaluation Evaluate(Tensor output, Tensor target, Tensor? sampleWeights = null)
    {
        if (_handle is null)
            throw new InvalidArgumentException("a loss that is a model serves only a trainer; use Forward on it");
        using var arguments = new Arguments();
        Native.loss_evaluate(
            _handle, arguments.Borrow(Require.NotNull(output)), arguments.Borrow(Require.NotNull(target)),
            arguments.Borrow(sampleWeights), out var results);
        return new LossEvaluation(Take.Map(results));
    }
}

/// <summary>What <see cref="Loss.Evaluate"/> gives.</summary>
public sealed class LossEvaluation
{
    internal LossEvaluation(TensorMap results) =>
        (Loss, Gradient, Terms) = (results["loss"], results["gradient"], results["terms"]);

    /// <summary>The loss, a scalar of the output's dtype.</summary>
    public Tensor Loss { get; }
    /// <summary>Its gradient with respect to the output.</summary>
    public Tensor Gradient { get; }
    /// <summary>What it sums.</summary>
    public Tensor Terms { get; }
}
