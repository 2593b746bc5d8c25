using System.Runtime.InteropServices;

namespace Ongrad.Interop;

/// <summary>Lets the core call the caller's engine. An exception goes back as its message.</summary>
internal sealed unsafe class HostEngine(ICommunicationEngine engine, int ranks)
{
    private nint _message;

    public static NativeHandle Register(ICommunicationEngine engine, int rank, int size)
    {
        var host = GCHandle.Alloc(new HostEngine(engine, size));
        try
        {
            Native.communicator_create(
                rank, size, (delegate* unmanaged<nint, void*, long, int, nint>)&AllReduce,
                (delegate* unmanaged<nint, void*, void*, long, nint>)&AllGather,
                (delegate* unmanaged<nint, void*, long, nint>)&Broadcast, (delegate* unmanaged<nint, void>)&Release,
                GCHandle.ToIntPtr(host), out var handle);
            return handle;
        }
        catch
        {
            host.Free();
            throw;
        }
    }

    private static HostEngine At(nint user) => (HostEngine)GCHandle.FromIntPtr(user).Target!;

    [UnmanagedCallersOnly]
    private static nint AllReduce(nint user, void* data, long count, int dtype) => At(user).Answer((engine, _) =>
    {
        if ((DType)dtype == DType.Float64) engine.AllReduce(new Span<double>(data, (int)count));
        else engine.AllReduce(new Span<float>(data, (int)count));
    });

    [UnmanagedCallersOnly]
    private static nint AllGather(nint user, void* own, void* all, long size) =>
        At(user).Answer((engine, ranks) => engine.AllGather(new(own, (int)size), new(all, (int)size * ranks)));

    [UnmanagedCallersOnly]
    private static nint Broadcast(nint user, void* data, long size) =>
        At(user).Answer((engine, _) => engine.Broadcast(new(data, (int)size)));

    [UnmanagedCallersOnly]
    private static void Release(nint user)
    {
        Marshal.FreeCoTaskMem(At(user)._message);
        GCHandle.FromIntPtr(user).Free();
    }

    private nint Answer(Action<ICommunicationEngine, int> call)
    {
        try
        {
            call(engine, ranks);
            return 0;
        }
        catch (Exception failure)
        {
            Marshal.FreeCoTaskMem(_message);
            return _message = Marshal.StringToCoTaskMemUTF8($"{failure.GetType().Name}: {failure.Message}");
        }
    }
}
