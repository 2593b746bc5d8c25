namespace Ongrad;

/// <summary>The gradient for one source: dense, sparse, or absent. As a tensor, it is dense.</summary>
/// <param name="source">What it is the gradient for.</param>
/// <param name="values">Null if no path leads to the source.</param>
/// <param name="indices">For a sparse gradient, the row of the source that each row of the values adds to.</param>
public sealed class Gradient(Output source, Output? values, Output? indices = null) : Operand
{
    /// <summary>What it is the gradient for.</summary>
    public Output Source { get; } = Require.NotNull(source);

    /// <summary>Null if no path leads to the source.</summary>
    public Output? Values { get; } = values;

    /// <summary>
    /// Null unless it is sparse. Then it lists the row of the source that each row of the values adds to.
    /// </summary>
    public Output? Indices { get; } = indices;

    internal override Graph GraphOrNull => Source.Graph;

    /// <summary>The gradient in the shape of its source.</summary>
    /// <exception cref="NoGradientException">No path leads to the source.</exception>
    public override Output ToOutput()
    {
        if (Values is null) throw new NoGradientException($"no path leads to '{Source}', so it has no gradient");
        if (Indices is null) return Values;
        using var arguments = new Arguments();
        Native.scope_dense_gradient(Source.Graph.Scope(arguments, null), ToNative(arguments), out var dense);
        return Source.Graph.OutputAt(dense);
    }

    internal NativeHandle ToNative(Arguments arguments)
    {
        Native.gradient_create(Source.Part, Values?.Part ?? default, Indices?.Part ?? default, out var gradient);
        return arguments.Own(gradient);
    }

    internal static Gradient[] TakeAll(Graph graph, NativeHandle list) => Take.List(list, item =>
    {
        using var gradient = NativeHandle.Unowned(item);
        Native.gradient_source(gradient, out var source);
        Native.gradient_values(gradient, out var values);
        Native.gradient_indices(gradient, out var indices);
        return new Gradient(graph.OutputAt(source), graph.OutputOrNull(values), graph.OutputOrNull(indices));
    });
}
