namespace Ongrad;

/// <summary>What a <see cref="Trainer"/> minimizes.</summary>
public sealed partial class Loss
{
    private readonly NativeHandle? _handle;

    private Loss(string kind, LossOptions? options)
    {
        Options = [("loss", kind), .. options?.Entries ?? []];
        Native.loss_create(Json.Options(Options), out _handle);
    }

    private Loss(Model model) => (Model, Options) = (model, []);

    internal (string, object?)[] Options { get; }

    internal Model? Model { get; }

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
