namespace Ongrad;

/// <summary>What a file declares about its inputs and outputs, in its own order.</summary>
public sealed class Signature
{
    /// <summary>What the model takes.</summary>
    public IReadOnlyList<Port> Inputs { get; init; } = [];
    /// <summary>What it gives.</summary>
    public IReadOnlyList<Port> Outputs { get; init; } = [];
}

/// <summary>An input or an output.</summary>
public sealed class Port
{
    /// <summary>Its name in the file.</summary>
    public string Name { get; init; } = "";
    /// <summary>Such as "float32".</summary>
    public string Dtype { get; init; } = "";
    /// <summary>Null where it is free, for a dimension or for the whole.</summary>
    public IReadOnlyList<long?>? Shape { get; init; }
    /// <summary>If so, its tensors go by the names "name[0]", "name[1]" and so on.</summary>
    public bool Sequence { get; init; }
    /// <summary>If so, it is left out when it is empty.</summary>
    public bool Optional { get; init; }
}
