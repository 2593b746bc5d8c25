namespace Ongrad;

/// <summary>What a file declares about its inputs and outputs, in its own order.</summary>
public sealed class Signature
{
    internal Signature(Answer json)
    {
        Inputs = json["inputs"].List(entry => new Port(entry));
        Outputs = json["outputs"].List(entry => new Port(entry));
    }

    /// <summary>What the model takes.</summary>
    public IReadOnlyList<Port> Inputs { get; }
    /// <summary>What it gives.</summary>
    public IReadOnlyList<Port> Outputs { get; }
}

/// <summary>An input or an output.</summary>
public sealed class Port
{
    internal Port(Answer json)
    {
        Name = json["name"].Text;
        DType = json["dtype"].DType;
        Shape = json["shape"].IsNull ? null : json["shape"].List(size => size.IntegerOrNull);
        DimensionNames = Shape is null ? null : json["dimension_names"].List(name => name.IsNull ? null : name.Text);
        KeyDType = json["key_dtype"].IsNull ? null : json["key_dtype"].DType;
        TakesNaN = json["takes_nan"].Flag;
        IsSequence = json["sequence"].Flag;
        IsOptional = json["optional"].Flag;
        Columns = json["columns"].IsNull ? null : json["columns"].Texts;
    }

    /// <summary>Its name in the file.</summary>
    public string Name { get; }
    /// <summary>Null if the file states none that Ongrad has.</summary>
    public DType? DType { get; }
    /// <summary>Null where it is free, for a dimension or for the whole.</summary>
    public IReadOnlyList<long?>? Shape { get; }
    /// <summary>The name of each dimension that has one, such as "batch". It is null if the shape is.</summary>
    public IReadOnlyList<string?>? DimensionNames { get; }
    /// <summary>For a map, which goes as the two lists "name[keys]" and "name[values]".</summary>
    public DType? KeyDType { get; }
    /// <summary>Whether the model fills in missing values, so that NaN is data.</summary>
    public bool TakesNaN { get; }
    /// <summary>If so, its tensors go by the names "name[0]", "name[1]" and so on.</summary>
    public bool IsSequence { get; }
    /// <summary>If so, it is left out when it is empty.</summary>
    public bool IsOptional { get; }
    /// <summary>The names of its columns, if it has any.</summary>
    public IReadOnlyList<string>? Columns { get; }
}
