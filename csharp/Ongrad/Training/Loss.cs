namespace Ongrad;

/// <summary>What a <see cref="Trainer"/> minimizes.</summary>
public sealed class Loss
{
    private readonly NativeHandle _handle;

    private Loss(string kind, LossOptions? options, params (string, object?)[] own)
    {
        Options = [("loss", kind), ("reduction", options?.Reduction), .. own];
        Native.loss_create(Json.Options(Options), out _handle);
    }

    internal (string, object?)[] Options { get; }

    /// <summary>For class labels. A final Softmax or LogSoftmax of the model is not applied twice.</summary>
    public static Loss CrossEntropy(CrossEntropyOptions? options = null) =>
        new("cross_entropy", options, ("from_logits", options?.FromLogits), ("class_axis", options?.ClassAxis));

    /// <summary>The squared difference from the target.</summary>
    public static Loss MeanSquaredError(LossOptions? options = null) => new("mse", options);

    /// <summary>A weighted sum of the absolute and the squared difference from the target.</summary>
    public static Loss Elastic(ElasticLossOptions? options = null) =>
        new("elastic", options, ("l1_weight", options?.L1Weight), ("l2_weight", options?.L2Weight));

    /// <summary>The log loss of the output's sigmoid, for targets from 0 to 1.</summary>
    public static Loss Log(LogLossOptions? options = null) => new("log", options, ("epsilon", options?.Epsilon));

    /// <summary>The loss and its gradient, for a training loop of the caller's own.</summary>
    public LossResult Evaluate(Tensor output, Tensor target, Tensor? sampleWeights = null)
    {
        using var arguments = new Arguments();
        Native.loss_evaluate(
            _handle, arguments.Borrow(Require.NotNull(output)), arguments.Borrow(Require.NotNull(target)),
            arguments.Borrow(sampleWeights), out var results);
        return new LossResult(Take.Map(results));
    }
}

/// <summary>What <see cref="Loss.Evaluate"/> gives.</summary>
public sealed class LossResult
{
    internal LossResult(TensorMap results) =>
        (Value, Gradient, Terms) = (results["loss"], results["gradient"], results["terms"]);

    /// <summary>The loss, a scalar of the output's dtype.</summary>
    public Tensor Value { get; }
    /// <summary>Its gradient with respect to the output.</summary>
    public Tensor Gradient { get; }
    /// <summary>What it sums.</summary>
    public Tensor Terms { get; }
}
