namespace Ongrad.Tests;

public static class GraphTests
{
    [Test]
    public static void ArithmeticTakesNumbersArraysAndInsts()
    {
        using var graph = new Graph();
        var x = graph.Input("x", DType.Float32, [null]);
        var y = -(1 - Ops.Relu(x) * Floats(2, 3) + 0.5) / 2f;
        var results = graph.Run([y, x < 0, x > 0, x <= 4, x >= 4], new() { [x] = Floats(-1, 4) });
        AssertClose(results[0], -0.75f, 5.25f);
        Assert.AreEqual(
            new[] { true, false, false, true, true, true, false, true },
            results.Skip(1).SelectMany(r => r.ToArray<bool>()));
    }

    [Test]
    public static void AnInstNamesItsInputsAndOutputs()
    {
        using var graph = new Graph();
        var x = graph.Constant(new float[,] { { -9, 0.5f }, { 0.5f, 9 } });
        var inst = Ops.FakeQuantWithMinMaxVarsPerChannelGradient(
            new float[,] { { 1, 2 }, { 3, 4 } }, x, Floats(0, 0), Floats(1, 1), new() { NarrowRange = true }, "q");
        var results = graph.Run([inst.BackpropsWrtInput, inst.BackpropWrtMin, inst.BackpropWrtMax]);
        AssertClose(results[0], 0, 2, 3, 0);
        AssertClose(results[1], 1, 0);
        AssertClose(results[2], 0, 4);
        Assert.AreEqual(new[] { inst.Gradients, inst.Inputs, inst.Min, inst.Max }, inst.Op.Inputs);
        Assert.AreSame(x, inst.Inputs.Source);
        Assert.AreEqual(new[] { inst.Inputs }, x.Consumers);
        Assert.AreSame(inst.BackpropWrtMax, graph.GetOutput("q:2"));
        Assert.AreEqual(8, inst.Op.GetAttribute("num_bits").ToScalar<long>());
        Assert.AreEqual(1, inst.Op.GetAttribute("narrow_range").ToScalar<long>());
    }

    [Test]
    public static void OptionalVariadicAndAttributeFormsWork()
    {
        using var graph = new Graph();
        var x = graph.Constant(Floats(1, 2, 3, 4));
        var clip = Ops.Clip(x, max: 3);
        Assert.IsNull(clip.Min);
        var halves = Ops.Split(clip, attributes: new() { NumOutputs = 2 }).Outputs;
        AssertClose(graph.Run(Ops.Concat([halves[1], halves[0]], axis: 0)), 3, 3, 1, 2);
        Assert.AreEqual(DType.Int32, Ops.Cast(x, DType.Int32).Output.DType);
        AssertClose(graph.Run(Ops.Constant(new() { ValueFloats = [7, 8] }, graph: graph)), 7, 8);
        AssertClose(graph.Run(Ops.ConstantOfShape(Ops.Shape(x), new() { Value = Floats(5) })), 5, 5, 5, 5);
        AssertClose(Graph.RunOp("LeakyRelu", [Floats(-2)], new() { ["alpha"] = 0.5 })[0], -1);
        var row = Tensor.From(Floats(1, 3, 2), [1, 1, 3]);
        var pool = graph.Add("MaxPool", [row], new() { ["kernel_shape"] = new[] { 2 } });
        AssertClose(graph.Run(pool.Outputs[0]), 3, 3);
        Assert.AreEqual(new[] { "NOTSET" }, pool.GetStringAttribute("auto_pad"));
    }

    [Test]
    public static void ShapesMayBeFree()
    {
        using var graph = new Graph();
        Assert.AreEqual(new long?[] { null, 3 }, graph.Input("rows", DType.Float32, [null, 3]).Shape);
        Assert.IsEmpty(graph.Input("scalar", DType.Float32, []).Shape!);
        Assert.IsNull(graph.Input("anything", DType.Float32).Shape);
        Assert.AreEqual(new[] { "rows", "scalar", "anything" }, graph.Operations.Select(operation => operation.Name));
    }

    [Test]
    public static void ScopesNestAndFollowTheFlowOfControl()
    {
        using var graph = new Graph();
        var x = graph.Constant(Floats(1));
        using (graph.NameScope("a"))
        {
            using (graph.NameScope("b")) Assert.AreEqual("a/b/Neg:0", (-x).Name);
            Assert.AreEqual("a/Neg:0", Task.Run(() => (-x).Name).Result);
        }
        using (graph.Device("/cpu:0")) Assert.AreEqual("/cpu:0", (-x).Operation.Device);
        Assert.AreEqual("Neg_1:0", (-x).Name);
    }

    [Test]
    public static void ControlDependenciesOrderReadsAndWrites()
    {
        using var graph = new Graph();
        var v = graph.Variable("v", Floats(1));
        var write = v.AssignAdd(10).Operation;
        using (graph.ControlDependencies([write]))
        {
            var after = Ops.Identity(v);
            Assert.AreEqual(new[] { write }, after.Op.ControlInputs);
            AssertClose(graph.Run(after), 11);
            using (graph.NoControlDependencies()) AssertClose(graph.Run(v + 0), 11);
        }
        graph.Run(graph.Group([v.AssignSub(1).Operation]));
        AssertClose(v.Value, 10);
        graph.Run(v.Assign(Floats(4)));
        AssertClose(v.Value, 4);
    }

    [Test]
    public static void PartitionedVariablesHaveParts()
    {
        using var graph = new Graph();
        var v = graph.Variable("v", Floats(0, 0, 0), new() { Partitions = 2, Axis = 0 });
        graph.Variable("fixed", Floats(0), new() { Trainable = false });
        Assert.AreEqual(v.Parts, graph.TrainableVariables);
        graph.Run(v.AssignParts([Floats(1, 2), Floats(3)]));
        graph.Run(v.AssignAddParts([Floats(10, 10), Floats(20)]));
        graph.Run(v.AssignSubParts([Floats(1, 1), Floats(0)]));
        AssertClose(v.Value, 10, 11, 23);
        v.Value = Floats(4, 5, 6);
        AssertClose(v.Parts[1].Value, 6);
    }

    [Test]
    public static void GradientsTakeSeedsAndStops()
    {
        using var graph = new Graph();
        var (w, unused) = (graph.Variable("w", Floats(1, 2)), graph.Variable("unused", Floats(0)));
        var square = w * w;
        AssertClose(graph.Run(graph.Gradients([square * w], [w])[0].ToOutput()), 3, 12);
        var gradients = graph.Gradients([square * w], [w, unused], new() { Stops = [square], TargetGradients = [10] });
        AssertClose(graph.Run(gradients[0].Values!), 10, 40);
        Assert.IsNull(gradients[1].Values);
        Assert.Throws<NoGradientException>(() => gradients[1].ToOutput());
    }

    [Test]
    public static void ASparseGradientUpdatesItsOwnRows()
    {
        using var graph = new Graph();
        var table = graph.Variable("table", Floats(1, 1, 1));
        var rows = Ops.Gather(table, new long[] { 2, 0, 2 });
        var optimizer = new Sgd(0.25) { WeightDecay = 1 };
        var gradients = optimizer.ComputeGradients(rows);
        Assert.AreEqual(new[] { 2, 0, 2 }, graph.Run(gradients[0].Indices!).ToArray<long>());
        AssertClose(graph.Run(gradients[0] * 1), 1, 0, 2);
        Assert.IsNull(graph.Gradients([rows], [table], new() { Sparse = false })[0].Indices);
        graph.Run(optimizer.ApplyGradients(gradients));
        AssertClose(table.Value, 0.5f, 1, 0.25f);
    }

    [Test]
    public static void MinimizeReadsABoundRateAndKeepsConstraints()
    {
        using var graph = new Graph();
        var w = graph.Variable("w", Floats(1, 2), new() { Constraint = value => Ops.Clip(value, 0.75) });
        var (rate, step) = (graph.Input("rate", DType.Float64, []), graph.Variable("step", Tensor.Scalar(0L)));
        var optimizer = new Sgd(rate) { Momentum = 0.5 };
        Assert.IsNull(optimizer.GetSlot(w, "momentum"));
        var loss = w * w;
        var update = optimizer.Minimize(loss, step, options: new() { Name = "update" });
        AssertClose(graph.Run([loss], new() { [rate] = Tensor.Scalar(0.25) }, [update]).Single(), 1, 4);
        AssertClose(w.Value, 0.75f, 1);
        Assert.AreEqual(("update", 1L), (update.Name, step.Value.ToScalar<long>()));
        Assert.AreEqual(new[] { "momentum" }, optimizer.SlotNames);
        Assert.AreSame(optimizer.GetSlot(w, "momentum"), optimizer.GetVariables(graph).Single());
        AssertClose(optimizer.GetVariables(graph)[0].Value, 2, 4);
    }
}
