namespace Ongrad;

/// <summary>A tensor of a graph: one result of an operation. Each exists once, so they compare by reference.</summary>
public class Output : Operand
{
    internal Output(Operation operation, Part part)
    {
        Native.output_index(part, out var index);
        (Operation, Part, Index) = (operation, part, (int)index);
    }

    /// <summary>The operation that computes it.</summary>
    public Operation Operation { get; }

    /// <summary>Its position among that operation's outputs.</summary>
    public int Index { get; }

    /// <summary>The graph that it belongs to.</summary>
    public Graph Graph => Operation.Graph;

    /// <summary>"operation:index"</summary>
    public string Name => $"{Operation.Name}:{Index}";

    /// <summary>The type of its elements.</summary>
    public DType DType
    {
        get
        {
            Native.output_dtype(Part, out var dtype);
            return (DType)dtype;
        }
    }

    /// <summary>Null where only a run will tell, for a dimension or for the whole.</summary>
    public unsafe IReadOnlyList<long?>? Shape
    {
        get
        {
            using var lease = Part.Lease();
            Native.output_rank(Part, out var rank);
            if (rank < 0) return null;
            Native.output_shape(Part, out var sizes, out _);
            var dimensions = new ReadOnlySpan<long>(sizes, (int)rank).ToArray();
            return Array.ConvertAll(dimensions, size => size < 0 ? (long?)null : size);
        }
    }

    /// <summary>The inputs that read it.</summary>
    public IReadOnlyList<Input> Consumers
    {
        get
        {
            Native.output_consumers(Part, out var inputs);
            return Take.List(inputs, Graph.InputAt);
        }
    }

    internal Part Part { get; }

    internal override Graph GraphOrNull => Graph;

    /// <inheritdoc/>
    public override Output ToOutput() => this;

    /// <summary>Its name.</summary>
    public override string ToString() => Name;
}
