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
}

/// <summary>A tensor in a model's file.</summary>
public sealed class StoredTensor
{
    internal StoredTensor(Answer json)
    {
        Name = json["name"].Text;
        DType = json["dtype"].DType ?? throw new UnsupportedException($".NET has no type for the dtype of '{Name}'");
        Shape = json["shape"].List(size => size.Integer);
        Reason = json["reason"].Text;
    }

    /// <summary>Its name in the file.</summary>
    public string Name { get; }
    /// <summary>The type of its elements.</summary>
    public DType DType { get; }
    /// <summary>The size of each dimension.</summary>
    public IReadOnlyList<long> Shape { get; }
    /// <summary>Why it is a weight, or why not.</summary>
    public string Reason { get; }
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
