namespace Ongrad.Interop;

/// <summary>A native operation, output or input, which lives as long as its graph. The default is NULL.</summary>
internal readonly record struct Part(Graph? Graph, nint Address)
{
    public Lease Lease() => Graph is null ? default : new Lease(Graph.Handle);
}
