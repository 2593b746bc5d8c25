namespace Ongrad.Tests;

public static class ControlFlowTests
{
    [Test]
    public static void CondTakesTheGradientOfItsBranch()
    {
        using var graph = new Graph();
        var x = graph.Input("x", DType.Float32, []);
        var y = graph.Cond(x > 0, () => x * x, () => Ops.Neg(x));
        var slope = graph.Gradients([y], [x])[0];
        float[] At(float value) => [.. graph.Run([y, slope], new() { [x] = value }).Select(r => r.ToScalar<float>())];
        Assert.AreEqual(Floats(9, 6), At(3));
        Assert.AreEqual(Floats(2, -1), At(-2));
        var sorted = graph.Cond(x < 1, () => [x, 1f], () => [1f, x]);
        AssertClose(graph.Run(sorted[1], new() { [x] = 5f }), 5);
    }

    [Test]
    public static void WhileLoopCarriesOneValueOrSeveral()
    {
        using var graph = new Graph();
        var w = graph.Variable("w", 2f);
        var (turns, cube) = graph.WhileLoop((i, _) => i < 3, (i, v) => (i + 1, v * w), (0, 1f));
        Assert.AreEqual(3, graph.Run(turns).ToScalar<long>());
        AssertClose(graph.Run(graph.Gradients([cube], [w])[0]), 3 * 2 * 2);
        AssertClose(graph.Run(graph.WhileLoop(v => v < 100, v => v * w, 1f)), 128);
        var fibonacci = graph.WhileLoop(v => v[0] < 5, v => [v[0] + 1, v[2], v[1] + v[2]], [0, 0, 1]);
        Assert.AreEqual(8, graph.Run(fibonacci[2]).ToScalar<long>());
    }

    [Test]
    public static void ScanGivesTheLastStateAndEveryOutput()
    {
        using var graph = new Graph();
        var rows = graph.Constant(Floats(1, 2, 3));
        var (sum, before) = graph.Scan((state, row) => (state + row, state * 10), 0f, rows);
        AssertClose(graph.Run(sum), 6);
        AssertClose(graph.Run(before), 0, 10, 30);
        var (states, outputs) = graph.Scan((_, row) => ([], [row[0] * row[1]]), [], [rows, rows]);
        Assert.IsEmpty(states);
        AssertClose(graph.Run(outputs[0]), 1, 4, 9);
    }

    [Test]
    public static void EqualityNeverBecomesAConstantCondition()
    {
        using var graph = new Graph();
        var (n, one) = (graph.Constant(1), graph.Constant(1));
        AssertThrows<InvalidArgumentException>("Ops.Equal", () => _ = n * (n != 0));
        AssertThrows<InvalidArgumentException>("Ops.Equal", () => graph.Cond(n == one, () => 1f, () => 2f));
        AssertThrows<InvalidArgumentException>("Ops.Equal", () => graph.WhileLoop(i => i != n, i => i + 1, 0));
        AssertClose(graph.Run(graph.Cond(Ops.Equal(n, 1), () => 1f, () => 2f)), 1);
    }

    [Test]
    public static void ABadBlockFailsAndLeavesTheGraphUsable()
    {
        using var graph = new Graph();
        var x = graph.Constant(2f);
        Assert.Throws<InvalidArgumentException>(() => graph.Cond(x > 0, () => x, () => x > 1));
        Assert.Throws<FormatException>(() => graph.WhileLoop(v => v < 9, v => throw new FormatException(), x));
        AssertThrows<InvalidArgumentException>(
            "0 states; expected 1", () => graph.Scan((_, row) => ([], row), [x], [Floats(1, 2)]));
        AssertClose(graph.Run(x + 1), 3);
    }
}
