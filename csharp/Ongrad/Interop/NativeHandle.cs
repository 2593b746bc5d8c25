using System.Buffers;
using System.Runtime.InteropServices;

namespace Ongrad.Interop;

/// <summary>One reference to a native object of any type.</summary>
internal sealed class NativeHandle : SafeHandle
{
    private long _nativeBytes;
    private MemoryHandle[] _pins = [];
    private volatile bool _isDisposed;

    public NativeHandle() : base(0, ownsHandle: true) { }

    private NativeHandle(nint address) : base(0, ownsHandle: false) => SetHandle(address);

    public static NativeHandle Null { get; } = new();

    public override bool IsInvalid => handle == 0;

    /// <summary>Unlike IsClosed, this holds even while a call is still using the handle.</summary>
    public bool IsDisposed => _isDisposed;

    public long NativeBytes => _nativeBytes;

    /// <summary>For an item of a list, which must outlive the result.</summary>
    public static NativeHandle Unowned(nint address) => new(address);

    /// <summary>This handle, or an exception that names its disposed owner.</summary>
    public NativeHandle Of(object owner)
    {
        ObjectDisposedException.ThrowIf(_isDisposed, owner);
        return this;
    }

    /// <summary>Tells the collector what it cannot see, so that it comes for an owner that nobody disposes.</summary>
    public void CountNativeBytes(long bytes)
    {
        if (bytes <= 0) return;
        GC.AddMemoryPressure(bytes);
        Interlocked.Add(ref _nativeBytes, bytes);
    }

    /// <summary>The memory stays pinned until the native object is gone, even if a call outlasts Dispose.</summary>
    public void KeepPinned(MemoryHandle[] pins) => _pins = pins;

    protected override void Dispose(bool disposing)
    {
        _isDisposed = true;
        base.Dispose(disposing);
    }

    protected override bool ReleaseHandle()
    {
        Native.release(handle);
        foreach (var pin in _pins) pin.Dispose();
        _pins = [];
        if (_nativeBytes > 0) GC.RemoveMemoryPressure(_nativeBytes);
        return true;
    }
}
