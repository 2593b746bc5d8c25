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

    /// <summary>The caller has checked that the elements are strings.</summary>
    public virtual IEnumerable<string> Strings => [];

    /// <summary>An array of any rank, which .NET stores row-major.</summary>
    public sealed class InArray(Array array) : Elements
    {
        public override int Length => array.Length;

        public override IEnumerable<string> Strings => array.Cast<string>();

        public override ReadOnlySpan<T> As<T>() => MemoryMarshal.CreateReadOnlySpan(
            ref Unsafe.As<byte, T>(ref MemoryMarshal.GetArrayDataReference(array)), array.Length);

        public override unsafe MemoryHandle Pin()
        {
            var pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            return new MemoryHandle((void*)pin.AddrOfPinnedObject(), pin);
        }
    }

    public sealed class InMemory<TElement>(ReadOnlyMemory<TElement> memory) : Elements where TElement : unmanaged
    {
        public override int Length => memory.Length;

        public override ReadOnlySpan<T> As<T>() => MemoryMarshal.Cast<TElement, T>(memory.Span);

        public override MemoryHandle Pin() => memory.Pin();
    }
}
