namespace Ongrad;

/// <summary>Stochastic gradient descent, with PyTorch's arithmetic. With momentum, its slot is "momentum".</summary>
public sealed class Sgd(Hyperparameter learningRate) : Optimizer("sgd", learningRate)
{
    /// <summary>0 by default.</summary>
    public double? Momentum { get; init; }
    /// <summary>Whether it looks ahead along the momentum.</summary>
    public bool? Nesterov { get; init; }
    /// <summary>How much of the weight is added to its gradient, 0 by default.</summary>
    public double? WeightDecay { get; init; }

    private protected override (string, object?)[] OwnSettings =>
        [("momentum", Momentum), ("nesterov", Nesterov), ("weight_decay", WeightDecay)];
}

/// <summary>Adam, with PyTorch's arithmetic. Its slots are "m" and "v".</summary>
public sealed class Adam(Hyperparameter learningRate) : Optimizer("adam", learningRate)
{
    /// <summary>How slowly the two averages change, (0.9, 0.999) by default.</summary>
    public (double First, double Second)? Betas { get; init; }
    /// <summary>1e-8 by default.</summary>
    public double? Epsilon { get; init; }
    /// <summary>How much of the weight is added to its gradient, 0 by default.</summary>
    public double? WeightDecay { get; init; }

    private protected override (string, object?)[] OwnSettings => SettingsOf(Betas, Epsilon, WeightDecay);

    internal static (string, object?)[] SettingsOf((double, double)? betas, double? epsilon, double? weightDecay) =>
    [
        ("betas", betas is var (first, second) ? new[] { first, second } : null),
        ("epsilon", epsilon),
        ("weight_decay", weightDecay),
    ];
}

/// <summary>Adam with a weight decay that shrinks the weights directly. Its slots are "m" and "v".</summary>
public sealed class AdamW(Hyperparameter learningRate) : Optimizer("adamw", learningRate)
{
    /// <summary>How slowly the two averages change, (0.9, 0.999) by default.</summary>
    public (double First, double Second)? Betas { get; init; }
    /// <summary>1e-8 by default.</summary>
    public double? Epsilon { get; init; }
    /// <summary>0.01 by default.</summary>
    public double? WeightDecay { get; init; }

    private protected override (string, object?)[] OwnSettings => Adam.SettingsOf(Betas, Epsilon, WeightDecay);
}

/// <summary>Whose arithmetic <see cref="RmsProp"/> has. They differ in where epsilon and the rate enter.</summary>
public enum RmsPropConvention
{
    /// <summary>TensorFlow's optimizer_v2.</summary>
    OptimizerV2,
    /// <summary>TensorFlow's train module.</summary>
    TrainV1,
    /// <summary>PyTorch's.</summary>
    Torch,
}

/// <summary>RMSProp. Its slots are "rms", "momentum", and "mg" if it is centered.</summary>
public sealed class RmsProp(Hyperparameter learningRate) : Optimizer("rmsprop", learningRate)
{
    /// <summary>How slowly the mean square changes, 0.9 by default.</summary>
    public Hyperparameter? Decay { get; init; }
    /// <summary>0 by default.</summary>
    public Hyperparameter? Momentum { get; init; }
    /// <summary>1e-10 by default.</summary>
    public Hyperparameter? Epsilon { get; init; }
    /// <summary>Whether it divides by the variance rather than the mean square.</summary>
    public bool? Centered { get; init; }
    /// <summary><see cref="RmsPropConvention.OptimizerV2"/> by default.</summary>
    public RmsPropConvention? Convention { get; init; }

    private protected override (string, object?)[] OwnSettings =>
    [
        ("decay", Decay),
        ("momentum", Momentum),
        ("epsilon", Epsilon),
        ("centered", Centered),
        ("convention", Convention),
    ];
}

/// <summary>
/// onnxcustom's SGD, which keeps the rate inside the velocity. With momentum, its slot is "velocity".
/// </summary>
public sealed class VelocitySgd(Hyperparameter learningRate) : Optimizer("velocity", learningRate)
{
    /// <summary>None by default.</summary>
    public double? Momentum { get; init; }
    /// <summary>Whether it looks ahead along the velocity.</summary>
    public bool? Nesterov { get; init; }
    /// <summary>The penalty on the weights' magnitudes, 0 by default.</summary>
    public double? L1 { get; init; }
    /// <summary>The penalty on the weights' squares, 0 by default.</summary>
    public double? L2 { get; init; }

    private protected override (string, object?)[] OwnSettings =>
        [("momentum", Momentum), ("nesterov", Nesterov), ("l1", L1), ("l2", L2)];
}
