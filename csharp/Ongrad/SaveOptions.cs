namespace Ongrad;

/// <summary>The options of <see cref="Model.Save"/>.</summary>
public sealed class SaveOptions
{
    /// <summary>With more bytes of tensors than this, by default about 2 GB, they go to "path.data".</summary>
    public long? ExternalDataAbove { get; init; }
}

/// <summary>The options of <see cref="Model.SaveWeights"/>.</summary>
public sealed class SaveWeightsOptions
{
    /// <summary>What to write, as names or patterns. By default, the weights and running statistics.</summary>
    public IReadOnlyList<string>? Names { get; init; }
}

/// <summary>The options of <see cref="Model.LoadWeights"/>.</summary>
public sealed class LoadWeightsOptions
{
    /// <summary>
    /// Whether the file must have every weight and nothing that the model lacks, and adapters must be of this base.
    /// True by default.
    /// </summary>
    public bool? Strict { get; init; }
}
