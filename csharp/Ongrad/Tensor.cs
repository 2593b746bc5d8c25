using System.Buffers;
using System.Collections.Immutable;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Ongrad;

/// <summary>A dtype and a shape over row-major managed memory. It needs no disposing.</summary>
/// <remarks>
/// A tensor shares the array or memory that it is made from, and Ongrad only reads it, pinned and with no copy.
/// A tensor that Ongrad returns has memory of its own.
/// </remarks>
public sealed partial class Tensor
{
    private readonly ElementType _type;
    private readonly Elements _elements;

    private Tensor(ElementType type, Elements elements, ReadOnlySpan<long> shape)
    {
        (_type, _elements, Shape) = (type, elements, shape.ToImmutableArray());
        var count = 1.0; // which cannot wrap around
        foreach (var size in shape) count *= size < 0 ? double.NaN : size;
        if (count != Length) throw new InvalidArgumentException($"{Length} elements do not fill {this}");
    }

    /// <summary>The type of the elements.</summary>
    public DType DType => _type.DType;

    /// <summary>The size of each dimension. A scalar has none.</summary>
    public ImmutableArray<long> Shape { get; }

    /// <summary>The number of elements.</summary>
    public long Length => _elements.Length;

    internal long ByteCount => Length * _type.Size;

    /// <summary>A tensor over an array of any rank, with the array's own shape.</summary>
    public static Tensor From(Array array)
    {
        var shape = new long[Require.NotNull(array).Rank];
        for (var axis = 0; axis < shape.Length; axis++) shape[axis] = array.GetLongLength(axis);
        return From(array, shape);
    }

    /// <summary>A tensor of this shape over an array of any rank.</summary>
    public static Tensor From(Array array, ReadOnlySpan<long> shape) =>
        new(ElementType.Of(Require.NotNull(array).GetType().GetElementType()!), new Elements.InArray(array), shape);

    /// <summary>A tensor of this shape over the memory.</summary>
    public static Tensor From<T>(ReadOnlyMemory<T> memory, ReadOnlySpan<long> shape) where T : unmanaged =>
        new(ElementType.Of(typeof(T)), new Elements.InMemory<T>(memory), shape);

    /// <summary>A tensor of this shape over the memory.</summary>
    public static Tensor From<T>(Memory<T> memory, ReadOnlySpan<long> shape) where T : unmanaged =>
        From((ReadOnlyMemory<T>)memory, shape);

    /// <summary>A tensor with no dimensions.</summary>
    public static Tensor Scalar<T>(T value) where T : unmanaged => From(new[] { value }, []);

    /// <summary>A tensor over an array of any rank, with the array's own shape.</summary>
    [return: NotNullIfNotNull(nameof(array))]
    public static implicit operator Tensor?(Array? array) => array is null ? null : From(array);

    /// <summary>A scalar.</summary>
    public static implicit operator Tensor(float value) => Scalar(value);

    /// <summary>A scalar.</summary>
    public static implicit operator Tensor(double value) => Scalar(value);

    /// <summary>A scalar.</summary>
    public static implicit operator Tensor(long value) => Scalar(value);

    /// <summary>A scalar of Int64.</summary>
    public static implicit operator Tensor(int value) => Scalar((long)value);

    /// <summary>A scalar of Int64.</summary>
    public static implicit operator Tensor(uint value) => Scalar((long)value);

    /// <summary>A scalar.</summary>
    public static implicit operator Tensor(ulong value) => Scalar(value);

    /// <summary>A scalar.</summary>
    public static implicit operator Tensor(bool value) => Scalar(value);

    /// <summary>The same elements in another shape.</summary>
    public Tensor Reshape(ReadOnlySpan<long> shape) => new(_type, _elements, shape);

    /// <summary>The same bits as another dtype of the same size, which is how to make a BFloat16 tensor.</summary>
    public Tensor Reinterpret(DType dtype) => ElementType.Of(dtype).Size == _type.Size && dtype != DType.Bool
        ? new(ElementType.Of(dtype), _elements, Shape.AsSpan())
        : throw new InvalidArgumentException($"the bits of {DType} cannot be read as {dtype}");

    /// <summary>The elements, with no copy. The span keeps their memory alive.</summary>
    public ReadOnlySpan<T> AsSpan<T>() where T : unmanaged => typeof(T) == _type.Type
        ? _elements.As<T>()
        : throw new InvalidArgumentException($"the tensor holds {_type.Type.Name}, not {typeof(T).Name}");

    /// <summary>A flat copy of the elements.</summary>
    public T[] ToArray<T>() where T : unmanaged => AsSpan<T>().ToArray();

    /// <summary>A flat copy of the elements, which must be strings.</summary>
    public string[] ToStrings() => DType == DType.String
        ? [.. _elements.Strings]
        : throw new InvalidArgumentException($"the tensor holds {_type.Type.Name}, not strings");

    /// <summary>The only element.</summary>
    public T ToScalar<T>() where T : unmanaged => Length == 1
        ? AsSpan<T>()[0]
        : throw new InvalidArgumentException($"the tensor is {this}; expected one element");

    /// <summary>The dtype and the shape.</summary>
    public override string ToString() => $"{DType}[{string.Join(", ", Shape)}]";

    internal MemoryHandle Pin() => _elements.Pin();

    internal static unsafe Tensor CopyOf(DType dtype, ReadOnlySpan<long> shape, void* data, long byteCount)
    {
        var type = ElementType.Of(dtype);
        var length = byteCount / type.Size;
        if (length > Array.MaxLength) throw new UnsupportedException($"a .NET array cannot hold {length} elements");
        var array = type.NewArray((int)length);
        fixed (byte* first = &MemoryMarshal.GetArrayDataReference(array))
        {
            NativeMemory.Copy(data, first, (nuint)byteCount);
        }
        return new(type, new Elements.InArray(array), shape);
    }
}
