namespace Ongrad.Interop;

/// <summary>Keeps a native object from being released, by Dispose or by the collector, until it ends.</summary>
internal readonly struct Lease : IDisposable
{
    private readonly NativeHandle? _handle;

    public Lease(NativeHandle handle)
    {
        var added = false;
        handle.DangerousAddRef(ref added);
        _handle = handle;
    }

    public void Dispose() => _handle?.DangerousRelease();
}
