namespace Ongrad;

/// <summary>How the terms of a loss become one number.</summary>
public enum Reduction
{
    /// <summary>Their mean.</summary>
    Mean,
    /// <summary>Their sum.</summary>
    Sum,
}

/// <summary>The options that every loss has.</summary>
public class LossOptions
{
    /// <summary>By default, the mean.</summary>
    public Reduction? Reduction { get; init; }

    /// <summary>Virtual, so that the core sees and refuses the options of another loss.</summary>
    internal virtual (string, object?)[] OwnEntries => [];
}

/// <summary>The options that both kinds of cross-entropy have.</summary>
public abstract class ClassificationLossOptions : LossOptions
{
    private protected ClassificationLossOptions() { }

    /// <summary>Whether the output holds logits rather than probabilities. By default, the graph tells.</summary>
    public bool? FromLogits { get; init; }
    /// <summary>The axis of the classes. By default, the one that the labels fit.</summary>
    public int? ClassAxis { get; init; }
    /// <summary>The label that counts for nothing, -100 by default.</summary>
    public long? IgnoredLabel { get; init; }
    /// <summary>The share of each target that is spread evenly over the classes, 0 by default.</summary>
    public double? LabelSmoothing { get; init; }
    /// <summary>One number for each class, which multiplies its part of the loss.</summary>
    public IReadOnlyList<double>? ClassWeights { get; init; }

    internal override (string, object?)[] OwnEntries =>
    [
        ("from_logits", FromLogits),
        ("class_axis", ClassAxis),
        ("ignored_label", IgnoredLabel),
        ("label_smoothing", LabelSmoothing),
        ("class_weights", ClassWeights),
    ];
}

/// <summary>The options of <see cref="Loss.CrossEntropy"/>.</summary>
public sealed class CrossEntropyOptions : ClassificationLossOptions;

/// <summary>The options of <see cref="Loss.BinaryCrossEntropy"/>.</summary>
public sealed class BinaryCrossEntropyOptions : ClassificationLossOptions
{
    /// <summary>One number for each class, which multiplies the loss of its positive targets.</summary>
    public IReadOnlyList<double>? PositiveWeights { get; init; }

    internal override (string, object?)[] OwnEntries => [.. base.OwnEntries, ("positive_weights", PositiveWeights)];
}

/// <summary>The options of <see cref="Loss.Huber"/>.</summary>
public sealed class HuberLossOptions : LossOptions
{
    /// <summary>The difference at which the loss turns linear, 1 by default.</summary>
    public double? Delta { get; init; }

    internal override (string, object?)[] OwnEntries => [("delta", Delta)];
}

/// <summary>The options of <see cref="Loss.Contrastive"/>.</summary>
public sealed class ContrastiveLossOptions : LossOptions
{
    /// <summary>Divides the cosines, 0.05 by default.</summary>
    public double? Temperature { get; init; }
    /// <summary>Whether the partners also rank the rows. By default, they do not.</summary>
    public bool? Symmetric { get; init; }

    internal override (string, object?)[] OwnEntries => [("temperature", Temperature), ("symmetric", Symmetric)];
}

/// <summary>The options of <see cref="Loss.Distillation"/>.</summary>
public sealed class DistillationLossOptions : LossOptions
{
    /// <summary>Divides the logits of both models, 2 by default.</summary>
    public double? Temperature { get; init; }
    /// <inheritdoc cref="ClassificationLossOptions.FromLogits"/>
    public bool? FromLogits { get; init; }
    /// <summary>The axis of the classes, where the output has more than two.</summary>
    public int? ClassAxis { get; init; }

    internal override (string, object?)[] OwnEntries =>
        [("temperature", Temperature), ("from_logits", FromLogits), ("class_axis", ClassAxis)];
}

/// <summary>The options of <see cref="Loss.Elastic"/>.</summary>
public sealed class ElasticLossOptions : LossOptions
{
    /// <summary>The weight of the absolute difference, 0.5 by default.</summary>
    public double? L1Weight { get; init; }
    /// <summary>The weight of the squared difference, 0.5 by default.</summary>
    public double? L2Weight { get; init; }

    internal override (string, object?)[] OwnEntries => [("l1_weight", L1Weight), ("l2_weight", L2Weight)];
}

/// <summary>The options of <see cref="Loss.Log"/>.</summary>
public sealed class LogLossOptions : LossOptions
{
    /// <summary>How far a probability is kept from 0 and 1, 1e-5 by default.</summary>
    public double? Epsilon { get; init; }

    internal override (string, object?)[] OwnEntries => [("epsilon", Epsilon)];
}
