namespace Ongrad;

/// <summary>What an operator takes and gives.</summary>
public sealed class OperatorSchema
{
    internal OperatorSchema(Answer json)
    {
        Name = json["name"].Text;
        Domain = json["domain"].Text;
        Summary = json["summary"].Text;
        Since = (int)json["since"].Integer;
        Until = (int?)json["until"].IntegerOrNull;
        IsBuildable = json["buildable"].Flag;
        HasGradient = json["has_gradient"].Flag;
        IsStateful = json["stateful"].Flag;
        Inputs = json["inputs"].List(entry => new ArgumentSchema(entry));
        Outputs = json["outputs"].List(entry => new ArgumentSchema(entry));
        Attributes = json["attributes"].List(entry => new AttributeSchema(entry));
    }

    /// <summary>Its type, such as "Conv".</summary>
    public string Name { get; }
    /// <summary>Empty for ONNX's own operators.</summary>
    public string Domain { get; }
    /// <summary>What it computes.</summary>
    public string Summary { get; }
    /// <summary>The first opset that has it.</summary>
    public int Since { get; }
    /// <summary>The first opset that no longer has it, if ONNX has dropped it.</summary>
    public int? Until { get; }
    /// <summary>Whether a graph can be built with it. The others can only come from a file.</summary>
    public bool IsBuildable { get; }
    /// <summary>Whether it can be differentiated.</summary>
    public bool HasGradient { get; }
    /// <summary>Whether it reads or writes more than its inputs.</summary>
    public bool IsStateful { get; }
    /// <summary>Its inputs, in order.</summary>
    public IReadOnlyList<ArgumentSchema> Inputs { get; }
    /// <summary>Its outputs, in order.</summary>
    public IReadOnlyList<ArgumentSchema> Outputs { get; }
    /// <summary>Its attributes.</summary>
    public IReadOnlyList<AttributeSchema> Attributes { get; }
    /// <summary>The inputs that must be given.</summary>
    public IReadOnlyList<ArgumentSchema> MandatoryInputs => [.. Inputs.Where(input => !input.IsOptional)];
    /// <summary>The inputs that may be left out.</summary>
    public IReadOnlyList<ArgumentSchema> OptionalInputs => [.. Inputs.Where(input => input.IsOptional)];
    /// <summary>The attributes that must be given.</summary>
    public IReadOnlyList<AttributeSchema> MandatoryAttributes => [.. Attributes.Where(each => each.IsRequired)];
    /// <summary>The attributes that may be left out.</summary>
    public IReadOnlyList<AttributeSchema> OptionalAttributes => [.. Attributes.Where(each => !each.IsRequired)];
}

/// <summary>An input or an output of an operator.</summary>
public sealed class ArgumentSchema
{
    internal ArgumentSchema(Answer json)
    {
        Name = json["name"].Text;
        IsOptional = json["arity"].Text == "optional";
        IsVariadic = json["arity"].Text == "variadic";
        DTypes = [.. json["dtypes"].List(name => name.DType).OfType<DType>()];
        IsDifferentiable = json["differentiable"].Flag;
    }

    /// <summary>ONNX's name for it.</summary>
    public string Name { get; }
    /// <summary>Whether it may be left out.</summary>
    public bool IsOptional { get; }
    /// <summary>Whether it stands for any number of tensors.</summary>
    public bool IsVariadic { get; }
    /// <summary>The types of the tensors that it may hold.</summary>
    public IReadOnlyList<DType> DTypes { get; }
    /// <summary>Whether gradients flow through it.</summary>
    public bool IsDifferentiable { get; }
}

/// <summary>An attribute of an operator.</summary>
public sealed class AttributeSchema
{
    internal AttributeSchema(Answer json)
    {
        Name = json["name"].Text;
        TypeName = json["type"].Text;
        IsRequired = json["required"].Flag;
        IsExtension = json["extension"].Flag;
        Default = ValueOf(json["default"], TypeName);
    }

    /// <summary>ONNX's name for it.</summary>
    public string Name { get; }
    /// <summary>Such as "int", "floats" or "tensor".</summary>
    public string TypeName { get; }
    /// <summary>Whether it must be given.</summary>
    public bool IsRequired { get; }
    /// <summary>Whether it is Ongrad's own addition.</summary>
    public bool IsExtension { get; }
    /// <summary>Its default, if it has one: a bool, a long, a float, a string, or a list of the last three.</summary>
    public object? Default { get; }

    private static object? ValueOf(Answer value, string typeName) => value.IsNull ? null : typeName switch
    {
        "bool" => value.Flag,
        "int" => value.Integer,
        "float" => (float)value.Number,
        "string" => value.Text,
        "ints" => value.List(item => item.Integer),
        "floats" => value.List(item => (float)item.Number),
        "strings" => value.Texts,
        _ => null,
    };
}
