using System.Buffers;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Ongrad.Interop;

/// <summary>The memory of a tensor, whatever its element type.</summary>
internal abstract class Elements
{
    public abstract int Length { get; }

    /// <summary>The caller has checked that the elements are the size of <typeparamref name="T"/>.</summary>
    public abstract ReadOnlySpan<T> As<T>() where T : unmanaged;

    public abstract MemoryHandle Pin();

    /// <summary>A run of the same memory.</summary>
    public abstract Elements Slice(int start, int length);

    /// <summary>The caller has checked that the elements are strings.</summary>
    public virtual IEnumerable<string> Strings => [];

    /// <summary>An array of any rank, which .NET stores row-major.</summary>
    public sealed class InArray(Array array, int offset, int count) : Elements
    {
        public InArray(Array array) : this(array, 0, array.Length) { }

        public override int Length => count;

        public override IEnumerable<string> Strings => array.Cast<string>().Skip(offset).Take(count);

        public override ReadOnlySpan<T> As<T>() => MemoryMarshal.CreateReadOnlySpan(
            ref Unsafe.Add(ref Unsafe.As<byte, T>(ref MemoryMarshal.GetArrayDataReference(array)), offset), count);

        public override Elements Slice(int start, int length) => new InArray(array, offset + start, length);

        public override unsafe MemoryHandle Pin()
        {
            var pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            return new MemoryHandle((void*)Marshal.UnsafeAddrOfPinnedArrayElement(array, offset), pin);
        }
    }

    public sealed class InMemory<TElement>(ReadOnlyMemory<TElement> memory) : Elements where TElement : unmanaged
    {
        public override int Length => memory.Length;

        public override ReadOnlySpan<T> As<T>() => MemoryMarshal.Cast<TElement, T>(memory.Span);

        public override Elements Slice(int start, int length) => new InMemory<TElement>(memory.Slice(start, length));

        public override MemoryHandle Pin() => memory.Pin();
    }
}
