namespace Ongrad;

/// <summary>The tensors that stand in for outputs of a graph in one run.</summary>
public sealed class Feeds : Dictionary<Output, Tensor>;
