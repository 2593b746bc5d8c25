namespace Ongrad;

/// <summary>The type of a tensor's elements, with ONNX's codes. Later versions may add more.</summary>
public enum DType
{
    /// <summary><see cref="float"/></summary>
    Float32 = Native.FLOAT32,
    /// <summary><see cref="byte"/></summary>
    UInt8 = Native.UINT8,
    /// <summary><see cref="sbyte"/></summary>
    Int8 = Native.INT8,
    /// <summary><see cref="ushort"/></summary>
    UInt16 = Native.UINT16,
    /// <summary><see cref="short"/></summary>
    Int16 = Native.INT16,
    /// <summary><see cref="int"/></summary>
    Int32 = Native.INT32,
    /// <summary><see cref="long"/></summary>
    Int64 = Native.INT64,
    /// <summary><see cref="string"/></summary>
    String = Native.STRING,
    /// <summary><see cref="bool"/></summary>
    Bool = Native.BOOL,
    /// <summary><see cref="Half"/></summary>
    Float16 = Native.FLOAT16,
    /// <summary><see cref="double"/></summary>
    Float64 = Native.FLOAT64,
    /// <summary><see cref="uint"/></summary>
    UInt32 = Native.UINT32,
    /// <summary><see cref="ulong"/></summary>
    UInt64 = Native.UINT64,
    /// <summary>
    /// The upper half of a <see cref="float"/>, read and written as the bits of a <see cref="ushort"/>.
    /// </summary>
    BFloat16 = Native.BFLOAT16,
}
