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
}

/// <summary>The options of <see cref="Loss.CrossEntropy"/>.</summary>
public sealed class CrossEntropyOptions : LossOptions
{
    /// <summary>Whether the output holds logits rather than probabilities. By default, the graph tells.</summary>
    public bool? FromLogits { get; init; }
    /// <summary>The axis of the classes. By default, the one that the labels fit.</summary>
    public int? ClassAxis { get; init; }
}

/// <summary>The options of <see cref="Loss.Elastic"/>.</summary>
public sealed class ElasticLossOptions : LossOptions
{
    /// <summary>The weight of the absolute difference, 0.5 by default.</summary>
    public double? L1Weight { get; init; }
    /// <summary>The weight of the squared difference, 0.5 by default.</summary>
    public double? L2Weight { get; init; }
}

/// <summary>The options of <see cref="Loss.Log"/>.</summary>
public sealed class LogLossOptions : LossOptions
{
    /// <summary>How far a probability is kept from 0 and 1, 1e-5 by default.</summary>
    public double? Epsilon { get; init; }
}
