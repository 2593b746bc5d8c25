using System.Text;

namespace Ongrad;

/// <summary>A node of a graph. Each exists once, so they compare by reference.</summary>
public sealed partial class Operation : IFetch
{
    internal Operation(Graph graph, Part part)
    {
        using var lease = part.Lease();
        Native.operation_name(part, out var name);
        Native.operation_type(part, out var type);
        (Graph, Part, Name, OpType) = (graph, part, Text.At(name), Text.At(type));
    }

    /// <summary>The graph that it belongs to.</summary>
    public Graph Graph { get; }

    /// <summary>Its name, which is unique in the graph.</summary>
    public string Name { get; }

    /// <summary>Its operator, such as "Conv".</summary>
    public string OpType { get; }

    /// <summary>The device that was asked for.</summary>
    public string Device
    {
        get
        {
            Native.operation_device(Part, out var device);
            return Encoding.UTF8.GetString(Take.Bytes(device));
        }
    }

    /// <summary>Its inputs, in order.</summary>
    public IReadOnlyList<Input> Inputs
    {
        get
        {
            Native.operation_input_count(Part, out var count);
            return [.. Enumerable.Range(0, (int)count).Select(InputAt)];
        }
    }

    /// <summary>Its outputs, in order.</summary>
    public IReadOnlyList<Output> Outputs
    {
        get
        {
            Native.operation_output_count(Part, out var count);
            return [.. Enumerable.Range(0, (int)count).Select(OutputAt)];
        }
    }

    /// <summary>The operations that it waits for.</summary>
    public IReadOnlyList<Operation> ControlInputs
    {
        get
        {
            Native.operation_control_inputs(Part, out var operations);
            return Take.List(operations, Graph.OperationAt);
        }
    }

    internal Part Part { get; }

    Part IFetch.Part => Part;

    /// <summary>
    /// By the schema's name: none for an optional input that is left out, and several for a variadic one.
    /// </summary>
    public IReadOnlyList<Input> GetInputs(string name)
    {
        Native.operation_inputs_named(Part, name, out var inputs);
        return Take.List(inputs, Graph.InputAt);
    }

    /// <summary>By the schema's name: several for a variadic output.</summary>
    public IReadOnlyList<Output> GetOutputs(string name)
    {
        Native.operation_outputs_named(Part, name, out var outputs);
        return Take.List(outputs, Graph.OutputAt);
    }

    /// <summary>A numeric attribute or its default. Integers are Int64, and other numbers Float32.</summary>
    public Tensor GetAttribute(string name)
    {
        Native.operation_attribute(Part, name, out var value);
        return Take.Tensor(value);
    }

    /// <summary>A text attribute or its default, as a list of one or more.</summary>
    public IReadOnlyList<string> GetStringAttribute(string name)
    {
        Native.operation_string_attribute(Part, name, out var value);
        return Take.Names(value);
    }

    /// <summary>Its name.</summary>
    public override string ToString() => Name;

    internal Output OutputAt(int index)
    {
        Native.operation_output(Part, index, out var output);
        return Graph.OutputAt(output);
    }

    private Input InputAt(int index)
    {
        Native.operation_input(Part, index, out var input);
        return Graph.InputAt(input);
    }
}
