namespace Ongrad;

/// <summary>Every operator, at the newest opset and with ONNX's names.</summary>
/// <remarks>
/// Each adds an operation to the graph of its inputs, or to <c>graph</c> if they are all plain values.
/// </remarks>
public static partial class Ops
{
    private static Operation AddOperation(
        string type, Operand?[] inputs, OpAttributes? attributes, string? name, Graph? graph)
    {
        graph ??= inputs.Select(input => input?.GraphOrNull).FirstOrDefault(found => found is not null)
            ?? throw new InvalidArgumentException($"{type} needs an input that is a tensor of a graph, or the graph");
        return graph.Add(type, inputs, attributes, name);
    }
}
