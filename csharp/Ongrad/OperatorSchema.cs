using System.Text.Json;

namespace Ongrad;

/// <summary>What an operator takes and gives.</summary>
public sealed class OperatorSchema
{
    /// <summary>Its type, such as "Conv".</summary>
    public string Name { get; init; } = "";
    /// <summary>Empty for ONNX's own operators.</summary>
    public string Domain { get; init; } = "";
    /// <summary>What it computes.</summary>
    public string Summary { get; init; } = "";
    /// <summary>The first opset that has it.</summary>
    public int Since { get; init; }
    /// <summary>Whether a graph can be built with it. The others can only come from a file.</summary>
    public bool Buildable { get; init; }
    /// <summary>Whether it can be differentiated.</summary>
    public bool HasGradient { get; init; }
    /// <summary>Whether it reads or writes more than its inputs.</summary>
    public bool Stateful { get; init; }
    /// <summary>Its inputs, in order.</summary>
    public IReadOnlyList<ArgumentSchema> Inputs { get; init; } = [];
    /// <summary>Its outputs, in order.</summary>
    public IReadOnlyList<ArgumentSchema> Outputs { get; init; } = [];
    /// <summary>Its attributes.</summary>
    public IReadOnlyList<AttributeSchema> Attributes { get; init; } = [];
}

/// <summary>An input or an output of an operator.</summary>
public sealed class ArgumentSchema
{
    /// <summary>ONNX's name for it.</summary>
    public string Name { get; init; } = "";
    /// <summary>"one", "optional" or "variadic".</summary>
    public string Arity { get; init; } = "";
    /// <summary>What it may hold, such as "float32".</summary>
    public IReadOnlyList<string> Dtypes { get; init; } = [];
    /// <summary>Whether gradients flow through it.</summary>
    public bool Differentiable { get; init; }
}

/// <summary>An attribute of an operator.</summary>
public sealed class AttributeSchema
{
    /// <summary>ONNX's name for it.</summary>
    public string Name { get; init; } = "";
    /// <summary>Such as "int", "floats" or "tensor".</summary>
    public string Type { get; init; } = "";
    /// <summary>Whether it must be given.</summary>
    public bool Required { get; init; }
    /// <summary>Whether it is Ongrad's own addition.</summary>
    public bool Extension { get; init; }
    /// <summary>Its default, if it has one.</summary>
    public JsonElement? Default { get; init; }
}
