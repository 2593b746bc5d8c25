namespace Ongrad.Compat;

/// <summary>The functions of TensorFlow 1, as LostTech's binding spells them.</summary>
/// <remarks>Each builds in the graph of its inputs, or else in the default graph.</remarks>
public static partial class tf
{
    /// <summary>A dtype.</summary>
    public const DType float16 = DType.Float16, float32 = DType.Float32, float64 = DType.Float64, uint8 = DType.UInt8,
        int32 = DType.Int32, int64 = DType.Int64, @bool = DType.Bool;

    private static readonly AsyncLocal<Graph?> Chosen = new();
    private static Graph _global = new();

    /// <summary>The graph of the innermost as_default, or else the process's own.</summary>
    public static Graph get_default_graph() => Chosen.Value ?? _global;

    /// <summary>Replaces the process's default graph with an empty one.</summary>
    public static void reset_default_graph() => _global = Chosen.Value is null
        ? new()
        : throw new InvalidArgumentException("reset_default_graph cannot replace the graph of as_default");

    /// <summary>Seeds the default graph. The numbers that it then draws are not TensorFlow's.</summary>
    public static void set_random_seed(long seed) => get_default_graph().SetSeed(seed);

    /// <summary>A tensor that each run feeds.</summary>
    public static Output placeholder(DType dtype, TensorShape? shape = null, string? name = null) =>
        get_default_graph().Input(name ?? "Placeholder", dtype, shape?.Dimensions);

    /// <summary>A tensor that a run may feed, with a value of the default's shape.</summary>
    public static Output placeholder_with_default(object input, TensorShape shape, string? name = null)
    {
        var value = convert_to_tensor(input);
        if (!Require.NotNull(shape).SequenceEqual(value.get_shape()))
            throw new UnsupportedException($"placeholder_with_default needs its input's shape, {value.get_shape()}");
        return identity(value, name ?? "PlaceholderWithDefault");
    }

    /// <inheritdoc cref="Compat.Variable(object, bool, string, DType?)"/>
    public static Variable Variable(
        object initial_value, bool trainable = true, string? name = null, DType? dtype = null) =>
        new(initial_value, trainable, name, dtype);

    /// <summary>A new variable, Glorot-uniform by default, or in a scope that reuses, the one of that name.</summary>
    public static Variable get_variable(
        string name, TensorShape? shape = null, DType? dtype = null, VariableInitializer? initializer = null,
        bool trainable = true) => ScopeOfVariables.Current(get_default_graph())
            .GetVariable(get_default_graph(), name, shape, dtype, initializer, trainable);

    /// <summary>Gives the variables made so far their first values again. They start with those unasked.</summary>
    public static Operation global_variables_initializer()
    {
        var graph = get_default_graph();
        var writes = ScriptState.Of(graph).NoteFirstValues().Select(first => first.Key.Assign(first.Value).Operation);
        return graph.Group(writes, "init");
    }

    /// <summary>Every variable, those of optimizers included.</summary>
    public static IList<Variable> global_variables() =>
        [.. ScriptState.Of(get_default_graph()).NoteFirstValues().Keys.Select(variable => new Variable(variable))];

    /// <summary>What an optimizer updates by default.</summary>
    public static IList<Variable> trainable_variables() =>
        [.. get_default_graph().TrainableVariables.Select(variable => new Variable(variable))];

    /// <summary>What moves the statistics of batch normalizations. It is then the script's job to run these.</summary>
    /// <param name="key"><see cref="GraphKeys.UPDATE_OPS"/>. There are no other collections.</param>
    public static IList<Operation> get_collection(string key) => key == GraphKeys.UPDATE_OPS
        ? ScriptState.Of(get_default_graph()).HandOverStatistics()
        : throw new UnsupportedException($"the collection '{key}' is not supported; only UPDATE_OPS is");

    /// <inheritdoc cref="Graph.NameScope"/>
    public static IDisposable name_scope(string name) => get_default_graph().NameScope(name);

    /// <inheritdoc cref="Graph.ControlDependencies"/>
    public static IDisposable control_dependencies(IEnumerable<IFetch>? control_inputs) => control_inputs is null
        ? get_default_graph().NoControlDependencies()
        : get_default_graph().ControlDependencies(Loose.Operations(control_inputs));

    /// <summary>One operation that runs all these operations, tensors, or lists of them.</summary>
    public static Operation group(params object[] inputs)
    {
        var operations = Loose.Operations(inputs).ToArray();
        return (operations.FirstOrDefault()?.Graph ?? get_default_graph()).Group(operations, "group_deps");
    }

    /// <inheritdoc cref="GraphVariable.Assign"/>
    public static Output assign(Variable @ref, Operand value, string? name = null) =>
        Require.NotNull(@ref).assign(value, name);

    /// <inheritdoc cref="GraphVariable.AssignAdd"/>
    public static Output assign_add(Variable @ref, Operand value, string? name = null) =>
        Require.NotNull(@ref).assign_add(value, name);

    /// <summary>The gradient of the sum of ys for each of xs, or null where no path leads to it.</summary>
    public static IList<Output?> gradients(object ys, object xs)
    {
        var targets = Loose.Outputs(ys, nameof(ys)).ToArray();
        var found = GraphOf(targets).Gradients(targets, Loose.Outputs(xs, nameof(xs)), new() { Sparse = false });
        return [.. found.Select(gradient => gradient.Values)];
    }

    /// <summary>The result of one of two branches.</summary>
    public static Output cond(Operand pred, Func<Operand> true_fn, Func<Operand> false_fn, string? name = null) =>
        GraphOf(pred).Cond(pred, true_fn, false_fn, name);

    internal static IDisposable MakeDefault(Graph graph) => new Override<Graph>(Chosen, graph);

    private static Graph GraphOf(params Operand?[] inputs) =>
        inputs.Select(input => input?.GraphOrNull).FirstOrDefault(graph => graph is not null) ?? get_default_graph();

    /// <summary>The names of collections.</summary>
    public static class GraphKeys
    {
        /// <summary>What moves the statistics of batch normalizations.</summary>
        public const string UPDATE_OPS = "update_ops";
    }
}
