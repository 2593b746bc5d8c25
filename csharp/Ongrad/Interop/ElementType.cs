namespace Ongrad.Interop;

/// <summary>How .NET holds one element of a dtype.</summary>
internal sealed record ElementType(DType DType, Type Type, int Size)
{
    private static readonly ElementType[] All =
    [
        new(DType.Float32, typeof(float), 4),
        new(DType.Int64, typeof(long), 8),
        new(DType.Float64, typeof(double), 8),
        new(DType.Int32, typeof(int), 4),
        new(DType.Bool, typeof(bool), 1),
        new(DType.UInt8, typeof(byte), 1),
        new(DType.Int8, typeof(sbyte), 1),
        new(DType.UInt16, typeof(ushort), 2),
        new(DType.Int16, typeof(short), 2),
        new(DType.UInt32, typeof(uint), 4),
        new(DType.UInt64, typeof(ulong), 8),
        new(DType.Float16, typeof(Half), 2),
        new(DType.BFloat16, typeof(ushort), 2), // after UInt16, which a ushort means on its own
        new(DType.String, typeof(string), 0), // They are copied, and have no bytes to share.
    ];

    public static ElementType Of(DType dtype) => Array.Find(All, element => element.DType == dtype)
        ?? throw new UnsupportedException($".NET has no type for the dtype {dtype}");

    public static ElementType Of(Type type) => Array.Find(All, element => element.Type == type)
        ?? throw new InvalidArgumentException($"a tensor cannot hold elements of type {type.Name}");
}
