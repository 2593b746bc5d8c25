namespace Ongrad;

/// <summary>A slot of the operation that consumes a tensor.</summary>
public sealed class Input
{
    private readonly Part _part;

    internal Input(Graph graph, Part part)
    {
        Native.input_operation(part, out var operation);
        Native.input_index(part, out var index);
        (_part, Operation, Index) = (part, graph.OperationAt(operation), (int)index);
    }

    /// <summary>The consumer.</summary>
    public Operation Operation { get; }

    /// <summary>Its position among the consumer's inputs.</summary>
    public int Index { get; }

    /// <summary>What feeds it, or null if it was left out.</summary>
    public Output? Source
    {
        get
        {
            Native.input_source(_part, out var source);
            return Operation.Graph.OutputOrNull(source);
        }
    }

    /// <summary>The consumer and the position.</summary>
    public override string ToString() => $"input {Index} of {Operation}";
}
