namespace Ongrad;

/// <summary>What <see cref="Model.Inspect"/> found.</summary>
public sealed class Inspection
{
    internal Inspection(Answer json)
    {
        Weights = json["weights"].List(entry => new StoredTensor(entry));
        Constants = json["constants"].List(entry => new StoredTensor(entry));
        Shared = json["shared"].List(entry => new SharedTensor(entry));
        Unsupported = json["unsupported"].List(entry => new UnsupportedNode(entry));
        Notes = json["notes"].Texts;
        DataFiles = json["data_files"].Texts;
    }

    /// <summary>The stored tensors that train by default.</summary>
    public IReadOnlyList<StoredTensor> Weights { get; }
    /// <summary>The others, each with its reason.</summary>
    public IReadOnlyList<StoredTensor> Constants { get; }
    /// <summary>The weights that several nodes read.</summary>
    public IReadOnlyList<SharedTensor> Shared { get; }
    /// <summary>The nodes that Ongrad cannot run.</summary>
    public IReadOnlyList<UnsupportedNode> Unsupported { get; }
    /// <summary>Whatever else may surprise, such as a fixed batch size.</summary>
    public IReadOnlyList<string> Notes { get; }
    /// <summary>The files of external data that the model was loaded from.</summary>
    public IReadOnlyList<string> DataFiles { get; }
}

/// <summary>A tensor in a model's file.</summary>
public sealed class StoredTensor
{
    internal StoredTensor(Answer json)
    {
        Name = json["name"].Text;
        Path = json["path"].Text;
        DType = json["dtype"].DType ?? throw new UnsupportedException($".NET has no type for the dtype of '{Name}'");
        Shape = json["shape"].List(size => size.Integer);
        Reason = json["reason"].Text;
    }

    /// <summary>Its name in the file.</summary>
    public string Name { get; }
    /// <summary>Its name in the model that was exported, as in a state_dict, or else its name in the file.</summary>
    public string Path { get; }
    /// <summary>The type of its elements.</summary>
    public DType DType { get; }
    /// <summary>The size of each dimension.</summary>
    public IReadOnlyList<long> Shape { get; }
    /// <summary>Why it is a weight, or why not.</summary>
    public string Reason { get; }
}

/// <summary>Any named tensor of a model.</summary>
public sealed class NamedTensor
{
    internal NamedTensor(Answer json)
    {
        Name = json["name"].Text;
        DType = json["dtype"].DType;
        Shape = json["shape"].IsNull ? null : json["shape"].List(size => size.IntegerOrNull);
        Node = json["node"].TextOrNull;
        Path = json["path"].TextOrNull;
    }

    /// <summary>Its name in the file.</summary>
    public string Name { get; }
    /// <summary>Null if it is not known.</summary>
    public DType? DType { get; }
    /// <summary>Null where it is free or not known, for a dimension or for the whole.</summary>
    public IReadOnlyList<long?>? Shape { get; }
    /// <summary>The node that makes it. Inputs and stored tensors have none.</summary>
    public string? Node { get; }
    /// <summary>That of a stored tensor, or of the node's module in the model that was exported.</summary>
    public string? Path { get; }
}

/// <summary>A weight that several nodes read.</summary>
public sealed class SharedTensor
{
    internal SharedTensor(Answer json)
    {
        Name = json["name"].Text;
        Readers = json["readers"].Texts;
    }

    /// <summary>Its name in the file.</summary>
    public string Name { get; }
    /// <summary>The nodes that read it.</summary>
    public IReadOnlyList<string> Readers { get; }
}

/// <summary>A node that Ongrad cannot run.</summary>
public sealed class UnsupportedNode
{
    internal UnsupportedNode(Answer json)
    {
        Name = json["name"].Text;
        OpType = json["type"].Text;
        Domain = json["domain"].Text;
        Reason = json["reason"].Text;
    }

    /// <summary>Its name in the file.</summary>
    public string Name { get; }
    /// <summary>Its operator.</summary>
    public string OpType { get; }
    /// <summary>The operator's domain.</summary>
    public string Domain { get; }
    /// <summary>What is missing.</summary>
    public string Reason { get; }
}
