namespace Ongrad;

/// <summary>What <see cref="Model.Inspect"/> found.</summary>
public sealed class Inspection
{
    /// <summary>The stored tensors that train by default.</summary>
    public IReadOnlyList<StoredTensor> Weights { get; init; } = [];
    /// <summary>The others, each with its reason.</summary>
    public IReadOnlyList<StoredTensor> Constants { get; init; } = [];
    /// <summary>The weights that several nodes read.</summary>
    public IReadOnlyList<SharedTensor> Shared { get; init; } = [];
    /// <summary>The nodes that Ongrad cannot run.</summary>
    public IReadOnlyList<UnsupportedNode> Unsupported { get; init; } = [];
    /// <summary>Whatever else may surprise, such as a fixed batch size.</summary>
    public IReadOnlyList<string> Notes { get; init; } = [];
}

/// <summary>A tensor in a model's file.</summary>
public sealed class StoredTensor
{
    /// <summary>Its name in the file.</summary>
    public string Name { get; init; } = "";
    /// <summary>Such as "float32".</summary>
    public string Dtype { get; init; } = "";
    /// <summary>The size of each dimension.</summary>
    public IReadOnlyList<long> Shape { get; init; } = [];
    /// <summary>Why it is a weight, or why not.</summary>
    public string Reason { get; init; } = "";
}

/// <summary>A weight that several nodes read.</summary>
public sealed class SharedTensor
{
    /// <summary>Its name in the file.</summary>
    public string Name { get; init; } = "";
    /// <summary>The nodes that read it.</summary>
    public IReadOnlyList<string> Readers { get; init; } = [];
}

/// <summary>A node that Ongrad cannot run.</summary>
public sealed class UnsupportedNode
{
    /// <summary>Its name in the file.</summary>
    public string Name { get; init; } = "";
    /// <summary>Its operator.</summary>
    public string Type { get; init; } = "";
    /// <summary>The operator's domain.</summary>
    public string Domain { get; init; } = "";
    /// <summary>What is missing.</summary>
    public string Reason { get; init; } = "";
}
