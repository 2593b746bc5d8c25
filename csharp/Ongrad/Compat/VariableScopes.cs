namespace Ongrad.Compat;

/// <summary>Names the variables of <see cref="tf.get_variable"/> and of layers, and lets them be shared.</summary>
public sealed class variable_scope(string name_or_scope, bool? reuse = null)
{
    /// <summary>The scope holds until the result is disposed.</summary>
    public IDisposable StartUsing() => ScopeOfVariables.Enter(tf.get_default_graph(), name_or_scope, reuse);

    /// <summary>The scope holds while the action runs.</summary>
    public void UseSelf(Action<variable_scope> action)
    {
        using (StartUsing()) Require.NotNull(action)(this);
    }
}

/// <summary>One entry into a variable scope. Unnamed layers count from 0 in each, so a reuse finds them.</summary>
internal sealed record ScopeOfVariables(string Prefix, bool Reuses)
{
    private static readonly AsyncLocal<ScopeOfVariables?> Entered = new();

    private readonly Dictionary<string, int> _layerCounts = [];

    public static ScopeOfVariables Current(Graph graph) => Entered.Value ?? ScriptState.Of(graph).RootScope;

    public static IDisposable Enter(Graph graph, string name, bool? reuse)
    {
        var outer = Current(graph);
        var inner = new ScopeOfVariables($"{outer.Prefix}{Require.NotNull(name)}/", outer.Reuses || reuse == true);
        return new Override<ScopeOfVariables>(Entered, inner);
    }

    public static IDisposable EnterLayer(Graph graph, string kind, string? name, bool? reuse)
    {
        if (name is not null || reuse == true) return Enter(graph, name ?? kind, reuse);
        var counts = Current(graph)._layerCounts;
        var earlier = counts.GetValueOrDefault(kind);
        counts[kind] = earlier + 1;
        return Enter(graph, earlier == 0 ? kind : $"{kind}_{earlier}", reuse);
    }

    public GraphVariable GetVariable(
        Graph graph, string name, TensorShape? shape, DType? dtype, VariableInitializer? initializer, bool trainable)
    {
        var (shared, fullName) = (ScriptState.Of(graph).SharedVariables, Prefix + Require.NotNull(name));
        if (shared.TryGetValue(fullName, out var found))
        {
            if (!Reuses) throw new InvalidArgumentException($"variable '{fullName}' exists; pass reuse: true to share");
            return (shape is null || shape.SequenceEqual(found.Shape!)) && (dtype ?? found.DType) == found.DType
                ? found
                : throw new InvalidArgumentException($"variable '{fullName}' is {found.Value}, not {dtype}{shape}");
        }
        if (Reuses) throw new UnknownNameException($"there is no variable '{fullName}' to reuse");
        if (shape is null) throw new InvalidArgumentException($"the new variable '{fullName}' needs a shape");
        var type = dtype ?? DType.Float32;
        initializer ??= Loose.IsFloat(type) ? new glorot_uniform_initializer() : new zeros_initializer();
        using (graph.RootScope())
        using (graph.as_default())
        {
            var initial = graph.Run(initializer.Build(shape, type));
            return shared[fullName] = graph.Variable(fullName, initial, new() { Trainable = trainable ? null : false });
        }
    }
}
