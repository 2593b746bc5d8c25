namespace Ongrad;

public sealed unsafe partial class Graph
{
    /// <summary>Runs one operator at once, and returns all its outputs.</summary>
    public static IReadOnlyList<Tensor> RunOp(
        string opType, IEnumerable<Tensor?> inputs, OpAttributes? attributes = null)
    {
        using var graph = new Graph();
        var constants = Require.NotNull(inputs).Select(input => input is null ? null : graph.Constant(input));
        return graph.Run(graph.Add(opType, constants, attributes).Outputs);
    }

    /// <summary>Computes one tensor.</summary>
    public Tensor Run(Operand fetch, Feeds? feeds = null) => Run([Require.NotNull(fetch).ToOutput()], feeds)[0];

    /// <summary>Runs one operation for its effects.</summary>
    public void Run(Operation target, Feeds? feeds = null) => Run([], feeds, [Require.NotNull(target)]);

    /// <summary>Computes a tensor for each fetch, and runs the targets for their effects.</summary>
    /// <remarks>
    /// A read sees the value that a variable had when the run began, unless it is control-dependent on a write.
    /// Writes take effect together, at the end.
    /// </remarks>
    public IReadOnlyList<Tensor> Run(
        IEnumerable<Output> fetches, Feeds? feeds = null, IEnumerable<Operation>? targets = null)
    {
        using var arguments = new Arguments();
        var outputs = Addresses(arguments, Require.NoNulls(fetches));
        var operations = Require.NoNulls(targets ?? [], nameof(targets));
        nint[] wanted = [.. outputs, .. operations.Select(operation => arguments.Address(operation.Part))];
        var pairs = new List<nint>();
        foreach (var (output, tensor) in feeds ?? [])
        {
            pairs.AddRange([arguments.Address(output.Part), arguments.Address(Require.NotNull(tensor, nameof(feeds)))]);
        }
        fixed (nint* firstWanted = wanted, firstPair = pairs.ToArray())
        {
            Native.graph_run(Handle, firstWanted, wanted.Length, firstPair, pairs.Count, out var results);
            return [.. Take.List(results, item => Take.TensorOrNull(NativeHandle.Unowned(item))).OfType<Tensor>()];
        }
    }

    /// <summary>The part that computes the outputs from the inputs, as a model that shares the variables.</summary>
    public Model ToModel(IEnumerable<Output> inputs, IEnumerable<Output> outputs, ToModelOptions? options = null)
    {
        var json = Json.Options(("output_names", options?.OutputNames));
        using var arguments = new Arguments();
        var sources = Addresses(arguments, Require.NoNulls(inputs));
        var results = Addresses(arguments, Require.NoNulls(outputs));
        fixed (nint* firstSource = sources, firstResult = results)
        {
            Native.graph_to_model(
                Handle, firstSource, sources.Length, firstResult, results.Length, json, out var model);
            return new Model(model, _handle.NativeBytes);
        }
    }

    private static nint[] Addresses(Arguments arguments, Output[] outputs) =>
        Array.ConvertAll(outputs, output => arguments.Address(output.Part));
}

/// <summary>The options of <see cref="Graph.ToModel"/>.</summary>
public sealed class ToModelOptions
{
    /// <summary>A name for each output.</summary>
    public IReadOnlyList<string>? OutputNames { get; init; }
}
