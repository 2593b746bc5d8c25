using Ongrad.Compat;

namespace Ongrad.Tests;

// The loss is w² v + w, with w = [1, 2] and v = [3, 4]. With w² stopped, the gradients are [1, 4] for v and 1 for w.
public static class CompatTests
{
    private static readonly float FirstStep = 0.1f / MathF.Sqrt(1 - 0.9f);

    [Test]
    public static void EveryComputeGradientsSignatureWorks()
    {
        using var graph = new Graph();
        var (w, v, square) = Build(graph);
        var optimizer = new RMSPropOptimizer(0.1);
        object loss = square * v + w;
        var function = new PythonFunctionContainer(() => square * v + w);
        IEnumerable<object> list = [v, w];
        IDictionary<string, object> named = new Dictionary<string, object> { ["b"] = w, ["a"] = v };
        ImplicitContainer<int> gate = OptimizerV2.GATE_GRAPH;
        IGraphNodeBase seed = graph.Constant(Floats(2, 3)), stop = square;
        IEnumerable<IGraphNodeBase> seeds = [seed], stops = [stop];
        void Ones(IList<(Operand?, Operand)> pairs) => AssertPairs(pairs, [v, w], 1, 4, 1, 1);
        void Seeded(IList<(Operand?, Operand)> pairs) => AssertPairs(pairs, [v, w], 2, 12, 2, 3);

        Seeded(optimizer.compute_gradients(loss, list, gate, null, seed, stop, false));
        Seeded(optimizer.compute_gradients(loss, list, gate, null, seed, stops, false));
        Seeded(optimizer.compute_gradients(loss, list, gate, null, seeds, stop, false));
        Seeded(optimizer.compute_gradients(loss, list, gate, null, seeds, stops, false));
        Ones(optimizer.compute_gradients(loss, list, gate, null, true, stop, false));
        Ones(optimizer.compute_gradients(loss, list, gate, null, true, stops, false));
        Seeded(optimizer.compute_gradients(loss, named, gate, null, seed, stop, false));
        Seeded(optimizer.compute_gradients(loss, named, gate, null, seed, stops, false));
        Seeded(optimizer.compute_gradients(loss, named, gate, null, seeds, stop, false));
        Seeded(optimizer.compute_gradients(loss, named, gate, null, seeds, stops, false));
        Ones(optimizer.compute_gradients(loss, named, gate, null, true, stop, false));
        Ones(optimizer.compute_gradients(loss, named, gate, null, true, stops, false));
        Seeded(optimizer.compute_gradients(function, list, gate, null, seed, stop, false));
        Seeded(optimizer.compute_gradients(function, list, gate, null, seed, stops, false));
        Seeded(optimizer.compute_gradients(function, list, gate, null, seeds, stop, false));
        Seeded(optimizer.compute_gradients(function, list, gate, null, seeds, stops, false));
        Ones(optimizer.compute_gradients(function, list, gate, null, true, stop, false));
        Ones(optimizer.compute_gradients(function, list, gate, null, true, stops, false));
        Seeded(optimizer.compute_gradients(function, named, gate, null, seed, stop, false));
        Seeded(optimizer.compute_gradients(function, named, gate, null, seed, stops, false));
        Seeded(optimizer.compute_gradients(function, named, gate, null, seeds, stop, false));
        Seeded(optimizer.compute_gradients(function, named, gate, null, seeds, stops, false));
        Ones(optimizer.compute_gradients(function, named, gate, null, true, stop, false));
        Ones(optimizer.compute_gradients(function, named, gate, null, true, stops, false));

        Seeded(optimizer.compute_gradients(stop_gradients: stop, grad_loss: seed, var_list: list, loss: loss));
        Seeded(optimizer.compute_gradients(stop_gradients: stops, grad_loss: seed, var_list: list, loss: loss));
        Seeded(optimizer.compute_gradients(stop_gradients: stop, grad_loss: seeds, var_list: list, loss: loss));
        Seeded(optimizer.compute_gradients(stop_gradients: stops, grad_loss: seeds, var_list: list, loss: loss));
        Ones(optimizer.compute_gradients(stop_gradients: stop, grad_loss: true, var_list: list, loss: loss));
        Ones(optimizer.compute_gradients(stop_gradients: stops, grad_loss: true, var_list: list, loss: loss));
        Seeded(optimizer.compute_gradients(stop_gradients: stop, grad_loss: seed, var_list: named, loss: loss));
        Seeded(optimizer.compute_gradients(stop_gradients: stops, grad_loss: seed, var_list: named, loss: loss));
        Seeded(optimizer.compute_gradients(stop_gradients: stop, grad_loss: seeds, var_list: named, loss: loss));
        Seeded(optimizer.compute_gradients(stop_gradients: stops, grad_loss: seeds, var_list: named, loss: loss));
        Ones(optimizer.compute_gradients(stop_gradients: stop, grad_loss: true, var_list: named, loss: loss));
        Ones(optimizer.compute_gradients(stop_gradients: stops, grad_loss: true, var_list: named, loss: loss));
        Seeded(optimizer.compute_gradients(stop_gradients: stop, grad_loss: seed, var_list: list, loss: function));
        Seeded(optimizer.compute_gradients(stop_gradients: stops, grad_loss: seed, var_list: list, loss: function));
        Seeded(optimizer.compute_gradients(stop_gradients: stop, grad_loss: seeds, var_list: list, loss: function));
        Seeded(optimizer.compute_gradients(stop_gradients: stops, grad_loss: seeds, var_list: list, loss: function));
        Ones(optimizer.compute_gradients(stop_gradients: stop, grad_loss: true, var_list: list, loss: function));
        Ones(optimizer.compute_gradients(stop_gradients: stops, grad_loss: true, var_list: list, loss: function));
        Seeded(optimizer.compute_gradients(stop_gradients: stop, grad_loss: seed, var_list: named, loss: function));
        Seeded(optimizer.compute_gradients(stop_gradients: stops, grad_loss: seed, var_list: named, loss: function));
        Seeded(optimizer.compute_gradients(stop_gradients: stop, grad_loss: seeds, var_list: named, loss: function));
        Seeded(optimizer.compute_gradients(stop_gradients: stops, grad_loss: seeds, var_list: named, loss: function));
        Ones(optimizer.compute_gradients(stop_gradients: stop, grad_loss: true, var_list: named, loss: function));
        Ones(optimizer.compute_gradients(stop_gradients: stops, grad_loss: true, var_list: named, loss: function));

        Seeded(optimizer.compute_gradients(loss, [v, w], 1, 2, [seed], [stop], true));
        Seeded(optimizer.compute_gradients(loss, [v, w], grad_loss: [seed], stop_gradients: stop));
        Seeded(optimizer.compute_gradients(loss, [v, w], grad_loss: seed, stop_gradients: [stop]));
        Seeded(optimizer.compute_gradients(loss, list, grad_loss: [seed], stop_gradients: [stop]));
        Seeded(optimizer.compute_gradients(loss, named, grad_loss: [seed], stop_gradients: stops));
        Ones(optimizer.compute_gradients(function, named, stop_gradients: [stop]));
        Ones(optimizer.compute_gradients(loss, [v, w], null, null, false, stop));
        Seeded(optimizer.compute_gradients(loss, new[] { v, w }, 0, null, new[] { seed }, new[] { square }));
        Seeded(optimizer.compute_gradients_dyn(function, named, gate, 1, Floats(2, 3), stops, false));
    }

    [Test]
    public static void OptionalArgumentsCanBeNullOrLeftOut()
    {
        using var graph = new Graph();
        var (w, v, square) = Build(graph);
        IRMSPropOptimizer[] optimizers = [new RMSPropOptimizer(0.1)];
        var (optimizer, loss) = (optimizers[0], square * v + w);
        AssertPairs(optimizer.compute_gradients(loss), [w, v], 7, 17, 1, 4);
        AssertPairs(optimizer.compute_gradients(loss, null, null, null, null, null), [w, v], 7, 17, 1, 4);
        AssertPairs(optimizer.compute_gradients(loss, [v], grad_loss: null), [v], 1, 4);
        AssertPairs(optimizer.compute_gradients(PythonFunctionContainer.Of(() => v * v)), [v], 6, 8);
        AssertPairs(optimizer.compute_gradients(() => v * v), [v], 6, 8);
        Assert.IsNull(optimizer.compute_gradients(square)[1].gradient);
    }

    [Test]
    public static void BothMinimizeSignaturesWork()
    {
        static void Check(
            Func<RMSPropOptimizer, Output, Variable, Variable, PartitionedVariable, Operation> minimize, int counted)
        {
            using var graph = new Graph();
            var (w, v, square) = Build(graph);
            var plain = graph.Variable("plain", Tensor.Scalar(0L));
            var parted = graph.Variable("parted", new long[2], new() { Partitions = 2 });
            graph.Run(minimize(new RMSPropOptimizer(0.1), square * v, w, plain, parted));
            AssertClose(w.PythonObject.Value, 1 - FirstStep, 2 - FirstStep);
            Assert.AreEqual(counted, plain.Value.ToScalar<long>() + parted.Value.ToArray<long>().Sum());
        }
        Check((o, loss, w, step, _) => o.minimize(loss, step, new object[] { w }, 1, 0, "step", null, null, false), 1);
        Check((o, loss, w, _, step) => o.minimize(loss, step, new object[] { w }, 1, 0, "step", null, null, false), 2);
        Check((o, loss, w, step, _) => o.minimize(var_list: [w], global_step: step, loss: loss), 1);
        Check((o, loss, _, _, step) => o.minimize(aggregation_method: null, global_step: step, loss: loss), 2);
        Check((o, loss, _, _, _) => o.minimize(loss), 0);
        Check((o, loss, _, _, _) => o.minimize(loss, null, null), 0);
        Check((o, loss, w, _, step) => o.minimize_dyn(loss, step, w, name: "step"), 2);
        Check((o, loss, _, step, _) => o.apply_gradients(o.compute_gradients(loss), step), 1);
        Check((o, _, w, _, _) => o.apply_gradients([(w * 5, w)]), 0);
    }

    [Test]
    public static void SettingsMayBeTensorsOrFunctions()
    {
        using var graph = new Graph();
        var table = graph.Variable("table", Floats(1, 1));
        var decay = graph.Constant(Tensor.Scalar(0.75f));
        var optimizer = new RMSPropOptimizer(PythonFunctionContainer.Of(() => 0.25), decay, momentum: 0);
        var pairs = optimizer.compute_gradients(Ops.Gather(table, new long[] { 1 }));
        Assert.IsInstanceOf<Gradient>(pairs[0].gradient);
        graph.Run(optimizer.apply_gradients(pairs));
        AssertClose(table.Value, 1, 0.5f);
        Assert.AreEqual(new[] { "momentum", "rms" }, optimizer.get_slot_names());
        AssertClose(optimizer.get_slot(table, "rms")!.PythonObject.Value, 0, 0.25f);
        Assert.AreEqual(2, optimizer.variables().Count);
        Assert.IsInstanceOf<RmsProp>(optimizer.PythonObject);
    }

    [Test]
    public static void BadArgumentsAreNamed()
    {
        using var graph = new Graph();
        var (_, _, loss) = Build(graph);
        var optimizer = new RMSPropOptimizer(0.1);
        AssertThrows<InvalidArgumentException>("decay", () => _ = new RMSPropOptimizer(0.1, decay: 2));
        AssertThrows<InvalidArgumentException>("var_list", () => optimizer.compute_gradients(loss, "w"));
        AssertThrows<InvalidArgumentException>("gate_gradients", () => optimizer.compute_gradients(loss, null, 3));
        AssertThrows<InvalidArgumentException>("global_step", () => optimizer.minimize_dyn(loss, 3));
        Assert.Throws<FormatException>(
            () => optimizer.minimize(new PythonFunctionContainer(() => throw new FormatException())));
    }

    [Test]
    public static void ResultsCompareAndRunLikeWhatTheyWrap()
    {
        var optimizer = new RMSPropOptimizer(0.1);
        using (var earlier = new Graph()) optimizer.minimize(Build(earlier).Square);
        using var graph = new Graph();
        var (w, v, square) = Build(graph);
        var (gradient, variable) = optimizer.compute_gradients(new ImplicitContainer<object>(square), [w])[0];
        Assert.IsTrue(variable == w && variable == w.PythonObject && variable != v);
        Assert.AreEqual(Floats(2, 4), graph.Run(gradient!).ToArray<float>());
        graph.Run(optimizer.minimize(square * v, stop_gradients: [square], grad_loss: [w]));
        Assert.AreEqual(Floats(1, 2), w.PythonObject.Value.ToArray<float>());
        Assert.AreEqual(2, optimizer.variables().Count);
    }

    private static (Variable W, Variable V, Output Square) Build(Graph graph)
    {
        Variable w = graph.Variable("w", Floats(1, 2));
        return (w, graph.Variable("v", Floats(3, 4)), w * w);
    }

    private static void AssertPairs(
        IList<(Operand? Gradient, Operand Variable)> pairs, Variable[] variables, params float[] expected)
    {
        Assert.AreEqual(variables, pairs.Select(pair => pair.Variable));
        var gradients = variables[0].PythonObject.Graph.Run(pairs.Select(pair => pair.Gradient!.ToOutput()));
        Assert.AreEqual(expected, gradients.SelectMany(gradient => gradient.ToArray<float>()));
    }
}
