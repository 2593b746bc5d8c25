namespace Ongrad.Interop;

/// <summary>How .NET holds one element of a dtype.</summary>
internal sealed record ElementType(DType DType, Type Type, int Size, Func<int, Array> NewArray)
{
    private static readonly ElementType[] All =
    [
        For<float>(DType.Float32, 4),
        For<long>(DType.Int64, 8),
        For<double>(DType.Float64, 8),
        For<int>(DType.Int32, 4),
        For<bool>(DType.Bool, 1),
        For<byte>(DType.UInt8, 1),
        For<sbyte>(DType.Int8, 1),
        For<ushort>(DType.UInt16, 2),
        For<short>(DType.Int16, 2),
        For<uint>(DType.UInt32, 4),
        For<ulong>(DType.UInt64, 8),
        For<Half>(DType.Float16, 2),
        For<ushort>(DType.BFloat16, 2), // after UInt16, which a ushort means on its own
        For<string>(DType.String, 0), // They are copied, and have no bytes to share.
    ];

    public static ElementType Of(DType dtype) => Array.Find(All, element => element.DType == dtype)
        ?? throw new UnsupportedException($".NET has no type for the dtype {dtype}");

    public static ElementType Of(Type type) => Array.Find(All, element => element.Type == type)
        ?? throw new InvalidArgumentException($"a tensor cannot hold elements of type {type.Name}");

    // Making an array from a Type would need code that NativeAOT may not have compiled.
    private static ElementType For<T>(DType dtype, int size) => new(dtype, typeof(T), size, length => new T[length]);
}
