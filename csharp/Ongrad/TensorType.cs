using System.Collections.Immutable;

namespace Ongrad;

/// <summary>A dtype and a shape, with no elements.</summary>
public sealed class TensorType
{
    /// <summary>The type of tensors with this dtype and this shape.</summary>
    public TensorType(DType dtype, ReadOnlySpan<long> shape) => (DType, Shape) = (dtype, shape.ToImmutableArray());

    /// <summary>The type of the elements.</summary>
    public DType DType { get; }

    /// <summary>The size of each dimension. A scalar has none.</summary>
    public ImmutableArray<long> Shape { get; }

    /// <summary>The dtype and the shape.</summary>
    public override string ToString() => $"{DType}[{string.Join(", ", Shape)}]";
}
