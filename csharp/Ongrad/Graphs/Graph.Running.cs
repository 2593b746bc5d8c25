namespace Ongrad;

public sealed unsafe partial class Graph
{
    private static readonly Tensor NoResult = Array.Empty<float>();

    /// <summary>Runs one operator at once, and returns all its outputs.</summary>
    public static IReadOnlyList<Tensor> RunOp(
        string opType, IEnumerable<Tensor?> inputs, OpAttributes? attributes = null)
    {
        using var graph = new Graph();
        var constants = Require.NotNull(inputs).Select(input => input is null ? null : graph.Constant(input));
        return graph.Run(graph.Add(opType, constants, attributes).Outputs);
    }

    /// <summary>Computes one tensor.</summary>
    public Tensor Run(Operand fetch, Feeds? feeds = null, bool? training = null) =>
        Run([Require.NotNull(fetch)], feeds, null, training)[0];

    /// <summary>Runs one operation for its effects.</summary>
    public void Run(Operation target, Feeds? feeds = null, bool? training = null) =>
        Run([], feeds, [Require.NotNull(target)], training);

    /// <summary>Computes a tensor for each fetch, and runs the targets for their effects.</summary>
    /// <remarks>
    /// A read sees the value that a variable had when the run began, unless it is control-dependent on a write.
    /// Writes take effect together, at the end.
    /// </remarks>
    /// <param name="fetches">Tensors, or operations, whose result is a tensor with no elements.</param>
    /// <param name="feeds">What stands in for inputs, or for any other tensor.</param>
    /// <param name="targets">Operations that have no place in the results.</param>
    /// <param name="training">
    /// Whether batch norm and dropout layers are live. By default they are if the run has an optimizer's update.
    /// </param>
    public IReadOnlyList<Tensor> Run(
        IEnumerable<IFetch> fetches, Feeds? feeds = null, IEnumerable<Operation>? targets = null, bool? training = null)
    {
        var json = training is null ? "" : Json.Options(("training", training));
        using var arguments = new Arguments();
        var outputs = Array.ConvertAll(Require.NoNulls(fetches), fetch => arguments.Address(fetch.Part));
        var operations = Require.NoNulls(targets ?? [], nameof(targets));
        nint[] wanted = [.. outputs, .. operations.Select(operation => arguments.Address(operation.Part))];
        var pairs = new List<nint>();
        foreach (var (output, tensor) in feeds ?? [])
        {
            pairs.AddRange([arguments.Address(output.Part), arguments.Address(Require.NotNull(tensor, nameof(feeds)))]);
        }
        fixed (nint* firstWanted = wanted, firstPair = pairs.ToArray())
        {
            Native.graph_run_with_options(
                Handle, firstWanted, wanted.Length, firstPair, pairs.Count, json, out var results);
            var tensors = Take.List(results, item => Take.TensorOrNull(NativeHandle.Unowned(item)) ?? NoResult);
            return tensors[..outputs.Length];
        }
    }

    /// <summary>The part that computes the outputs from the inputs, as a model that shares the variables.</summary>
    public Model ToModel(IEnumerable<Output> inputs, IEnumerable<Output> outputs, ToModelOptions? options = null)
    {
        var json = Json.Options(("output_names", options?.OutputNames));
        using var arguments = new Arguments();
        var sources = arguments.Addresses(Require.NoNulls(inputs));
        var results = arguments.Addresses(Require.NoNulls(outputs));
        fixed (nint* firstSource = sources, firstResult = results)
        {
            Native.graph_to_model(
                Handle, firstSource, sources.Length, firstResult, results.Length, json, out var model);
            return new Model(model, _handle.NativeBytes);
        }
    }

    /// <summary>Writes every variable, those of optimizers included, so that training can go on bit for bit.</summary>
    public void SaveCheckpoint(string path) => Native.graph_save_checkpoint(Handle, path);

    /// <summary>Goes back to a checkpoint. The graph must have the same variables, so add its updates first.</summary>
    public void LoadCheckpoint(string path) => Native.graph_load_checkpoint(Handle, path);
}

/// <summary>The options of <see cref="Graph.ToModel"/>.</summary>
public sealed class ToModelOptions
{
    /// <summary>A name for each output.</summary>
    public IReadOnlyList<string>? OutputNames { get; init; }
}
