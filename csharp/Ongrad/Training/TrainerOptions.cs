namespace Ongrad;

public sealed partial class TrainerOptions
{
    /// <summary>Batches then have no target: what a copy of this model makes of their inputs is that.</summary>
    public Model? Teacher { get; init; }
    /// <summary>Every rank starts from the weights of rank 0, and updates with the ranks' joint batch.</summary>
    public Communicator? Communicator { get; init; }
}

public sealed partial class WeightGroup
{
    /// <summary>For the weights that these names or patterns fit.</summary>
    public WeightGroup(IEnumerable<string> weights) => Weights = Require.NoNulls(weights);

    /// <summary>Names, or patterns with * and ?.</summary>
    public IReadOnlyList<string> Weights { get; }
}
