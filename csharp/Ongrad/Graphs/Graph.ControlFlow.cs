namespace Ongrad;

// The functions that these take run while the graph is built, not when it runs. They may read any earlier tensor.
public sealed partial class Graph
{
    /// <summary>Adds an If: the result of one of two branches. A run computes only that branch.</summary>
    public Output Cond(Operand condition, Func<Operand> ifTrue, Func<Operand> ifFalse, string? name = null)
    {
        _ = (Require.NotNull(ifTrue), Require.NotNull(ifFalse));
        return Cond(condition, () => [ifTrue()], () => [ifFalse()], name)[0];
    }

    /// <summary>The same, for branches with several results.</summary>
    public IReadOnlyList<Output> Cond(
        Operand condition, Func<IReadOnlyList<Operand>> ifTrue, Func<IReadOnlyList<Operand>> ifFalse,
        string? name = null)
    {
        _ = (Require.NotNull(ifTrue), Require.NotNull(ifFalse));
        using var flow = new NativeFlow(this, "cond", name, [AsCondition(condition)]);
        flow.AddBlock(_ => ifTrue());
        return flow.AddBlock(_ => ifFalse());
    }

    /// <summary>Adds a Loop, which replaces a value with the body's result while the condition holds.</summary>
    /// <remarks>The value keeps its dtype and its shape.</remarks>
    public Output WhileLoop(
        Func<Output, Operand> condition, Func<Output, Operand> body, Operand initial, string? name = null)
    {
        _ = (Require.NotNull(condition), Require.NotNull(body));
        return WhileLoop(values => condition(values[0]), values => [body(values[0])], [initial], name)[0];
    }

    /// <summary>The same, for two values, such as a counter and a state.</summary>
    public (Output, Output) WhileLoop(
        Func<Output, Output, Operand> condition, Func<Output, Output, (Operand, Operand)> body,
        (Operand, Operand) initial, string? name = null)
    {
        _ = (Require.NotNull(condition), Require.NotNull(body));
        var last = WhileLoop(
            values => condition(values[0], values[1]), values => Listed(body(values[0], values[1])), Listed(initial),
            name);
        return (last[0], last[1]);

        static IReadOnlyList<Operand> Listed((Operand, Operand) pair) => [pair.Item1, pair.Item2];
    }

    /// <summary>The same, for any number of values.</summary>
    public IReadOnlyList<Output> WhileLoop(
        Func<IReadOnlyList<Output>, Operand> condition, Func<IReadOnlyList<Output>, IReadOnlyList<Operand>> body,
        IReadOnlyList<Operand> initial, string? name = null)
    {
        _ = (Require.NotNull(condition), Require.NotNull(body));
        using var flow = new NativeFlow(this, "while_loop", name, Require.NoNulls(initial));
        flow.AddBlock(values => [AsCondition(condition(values))]); // ONNX's Loop tests before it starts, too.
        flow.AddBlock(body);
        return flow.AddBlock(values => [AsCondition(condition(values))]);
    }

    /// <summary>Adds a Scan along axis 0 of the rows. It gives the last state, and the outputs stacked.</summary>
    /// <remarks>The body takes a state and a row, and gives the next state and an output.</remarks>
    public (Output State, Output Outputs) Scan(
        Func<Output, Output, (Operand State, Operand Output)> body, Operand initial, Operand rows, string? name = null)
    {
        Require.NotNull(body);
        var (states, outputs) = Scan(Step, [initial], [rows], name);
        return (states[0], outputs[0]);

        (IReadOnlyList<Operand>, IReadOnlyList<Operand>) Step(IReadOnlyList<Output> states, IReadOnlyList<Output> row)
        {
            var (state, output) = body(states[0], row[0]);
            return ([state], [output]);
        }
    }

    /// <summary>The same, for any number of states, tensors of rows, and outputs.</summary>
    public (IReadOnlyList<Output> States, IReadOnlyList<Output> Outputs) Scan(
        Func<IReadOnlyList<Output>, IReadOnlyList<Output>, (IReadOnlyList<Operand>, IReadOnlyList<Operand>)> body,
        IReadOnlyList<Operand> initial, IReadOnlyList<Operand> rows, string? name = null)
    {
        Require.NotNull(body);
        var count = Require.NotNull(initial).Count;
        using var flow = new NativeFlow(
            this, "scan", name, [.. Require.NoNulls(initial), .. Require.NoNulls(rows)], count);
        var results = flow.AddBlock(arguments =>
        {
            var (states, outputs) = body(arguments[..count], arguments[count..]);
            return Require.NotNull(states).Count == count
                ? states.Concat(Require.NotNull(outputs))
                : throw new InvalidArgumentException($"the body of Scan gave {states.Count} states; expected {count}");
        });
        return (results[..count], results[count..]);
    }

    // A bool most likely comes from == between two tensors, which compares the objects.
    private static Operand AsCondition(Operand condition) => Require.NotNull(condition) is Literal
        ? throw new InvalidArgumentException("the condition is a plain value; to compare two tensors, use Ops.Equal")
        : condition;
}
