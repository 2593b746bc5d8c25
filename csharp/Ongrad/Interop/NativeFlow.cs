namespace Ongrad.Interop;

/// <summary>Drives the core's building of an If, a Loop or a Scan, one block after another.</summary>
internal sealed unsafe class NativeFlow : IDisposable
{
    private readonly Graph _graph;
    private readonly NativeHandle _handle;

    public NativeFlow(Graph graph, string kind, string? name, Operand[] inputs, int? states = null)
    {
        _graph = graph;
        using var arguments = new Arguments();
        fixed (nint* first = arguments.Addresses(inputs))
        {
            var json = Json.Options(("states", states));
            Native.scope_begin_flow(graph.Scope(arguments, name), kind, first, inputs.Length, json, out _handle);
        }
    }

    /// <summary>Builds the next block. After the last, it gives the outputs of the whole flow.</summary>
    public Output[] AddBlock(Func<Output[], IEnumerable<Operand>> build)
    {
        Native.flow_arguments(_handle, out var given);
        var results = Require.NoNulls(build(Take.List(given, _graph.OutputAt)), "results");
        using var arguments = new Arguments();
        fixed (nint* first = arguments.Addresses(results))
        {
            Native.flow_end_block(_handle, first, results.Length, out var outputs);
            using (outputs) return outputs.IsInvalid ? [] : Take.List(outputs, _graph.OutputAt);
        }
    }

    public void Dispose() => _handle.Dispose();
}
