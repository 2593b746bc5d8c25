namespace Ongrad;

public abstract partial class Optimizer
{
    private readonly object _binding = new();
    private readonly List<WeakReference<Graph>> _updatedGraphs = [];

    private delegate nint AddUpdate(NativeHandle scope, Part globalStep, Arguments arguments);

    /// <summary>The sorted names of the slots that it has made in graphs.</summary>
    public IReadOnlyList<string> SlotNames
    {
        get
        {
            Native.optimizer_slot_names(Handle, out var names);
            return Take.Names(names);
        }
    }

    /// <summary>Those that are still in use, of the graphs to which it has added an update.</summary>
    internal Graph[] UpdatedGraphs
    {
        get
        {
            lock (_binding)
            {
                _updatedGraphs.RemoveAll(entry => !entry.TryGetTarget(out var graph) || graph.IsDisposed);
                var graphs = _updatedGraphs.Select(entry => entry.TryGetTarget(out var graph) ? graph : null);
                return [.. graphs.OfType<Graph>()];
            }
        }
    }

    /// <summary>
    /// A gradient of the sum of the loss for each variable. By default, those are the trainable ones.
    /// </summary>
    public IReadOnlyList<Gradient> ComputeGradients(
        Output loss, IEnumerable<Output>? variables = null, GradientOptions? options = null) =>
        ComputeGradients([Require.NotNull(loss)], variables, options);

    /// <summary>The same, for the sum of several losses.</summary>
    public IReadOnlyList<Gradient> ComputeGradients(
        IEnumerable<Output> losses, IEnumerable<Output>? variables = null, GradientOptions? options = null)
    {
        using var arguments = new Arguments();
        var (graph, request) = Request(arguments, losses, variables, options);
        Native.optimizer_compute_gradients(Handle, graph.Scope(arguments, options?.Name), request, out var gradients);
        return Gradient.TakeAll(graph, gradients);
    }

    /// <summary>An operation that updates each variable that has a gradient, and adds 1 to the global step.</summary>
    public unsafe Operation ApplyGradients(
        IEnumerable<Gradient> gradients, GraphVariable? globalStep = null, string? name = null)
    {
        var given = Require.NoNulls(gradients);
        if (given.Length == 0) throw new InvalidArgumentException("there are no gradients to apply");
        return Add(given[0].Source.Graph, globalStep, name, (scope, counter, arguments) =>
        {
            fixed (nint* first = Array.ConvertAll(given, gradient => gradient.ToNative(arguments).DangerousGetHandle()))
            {
                Native.optimizer_apply_gradients(Handle, scope, first, given.Length, counter, out var update);
                return update;
            }
        });
    }

    /// <summary>Computes the gradients and applies them.</summary>
    public Operation Minimize(
        Output loss, GraphVariable? globalStep = null, IEnumerable<Output>? variables = null,
        GradientOptions? options = null) => Minimize([Require.NotNull(loss)], globalStep, variables, options);

    /// <summary>The same, for the sum of several losses.</summary>
    public Operation Minimize(
        IEnumerable<Output> losses, GraphVariable? globalStep = null, IEnumerable<Output>? variables = null,
        GradientOptions? options = null)
    {
        using var held = new Arguments();
        var (graph, request) = Request(held, losses, variables, options);
        return Add(graph, globalStep, options?.Name, (scope, counter, _) =>
        {
            Native.optimizer_minimize(Handle, scope, request, counter, out var update);
            return update;
        });
    }

    /// <summary>A slot of the variable, or null until an update of it has been added.</summary>
    public GraphVariable? GetSlot(Output variable, string name)
    {
        Native.optimizer_slot(Handle, Require.NotNull(variable).Part, name, out var slot);
        return (GraphVariable?)variable.Graph.OutputOrNull(slot);
    }

    /// <summary>All its slots in the graph, sorted by name.</summary>
    public IReadOnlyList<GraphVariable> GetVariables(Graph graph)
    {
        Native.optimizer_variables(Handle, Require.NotNull(graph).Handle, out var slots);
        return Take.List(slots, graph.VariableAt);
    }

    private static (Graph, NativeHandle) Request(
        Arguments arguments, IEnumerable<Output> losses, IEnumerable<Output>? variables, GradientOptions? options)
    {
        var targets = Require.NoNulls(losses);
        var sources = Require.NoNulls(variables ?? [], nameof(variables));
        if (targets.Length == 0) throw new InvalidArgumentException("the list of losses is empty");
        // To the core, no sources would mean all of them.
        if (variables is not null && sources.Length == 0)
        {
            throw new InvalidArgumentException("the list of variables is empty");
        }
        return (targets[0].Graph, (options ?? new()).ToRequest(arguments, targets, sources));
    }

    private Operation Add(Graph graph, GraphVariable? globalStep, string? name, AddUpdate add)
    {
        using var arguments = new Arguments();
        var operands = BoundSettings
            .Select(setting => (setting.Key, arguments.Address(Require.NotNull(setting.Value(), setting.Key))))
            .ToArray();
        lock (_binding) // A binding holds until the next, so no other thread's may come between.
        {
            foreach (var (key, operand) in operands) Native.optimizer_bind(Handle, key, operand);
            if (!UpdatedGraphs.Contains(graph)) _updatedGraphs.Add(new(graph));
            return graph.OperationAt(add(graph.Scope(arguments, name), globalStep?.Part ?? default, arguments));
        }
    }
}
