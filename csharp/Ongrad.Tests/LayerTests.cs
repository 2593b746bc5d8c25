namespace Ongrad.Tests;

public static class LayerTests
{
    private static float[,] Column => new float[,] { { 1 }, { 3 } };

    [Test]
    public static void AConvolutionTakesOneSizeOrOneForEachAxis()
    {
        using var graph = new Graph();
        var x = graph.Constant(Tensor.From(Floats(1, 2, 3, 4), [1, 1, 2, 2]));
        var y = Layers.Conv(x, 1, [1, 2], padding: [0, 1], bias: false, name: "c");
        var weight = graph.TrainableVariables.Single();
        Assert.AreEqual("c.weight", weight.Operation.Name);
        weight.Value = Tensor.From(Floats(10, 1), [1, 1, 1, 2]);
        AssertClose(graph.Run(y), 1, 12, 20, 3, 34, 40);
        AssertClose(graph.Run(Layers.MaxPool(x, 2)), 4);
        AssertClose(graph.Run(Layers.AvgPool(x, (2, 1))), 2, 3);
        Assert.AreEqual(new long?[] { 1, 32, 2, 2 }, Layers.Conv(x, 32, 3, padding: 1, name: "c1").Shape);
        AssertThrows<InvalidArgumentException>("groups", () => Layers.Conv(x, 3, 1, groups: 2));
    }

    [Test]
    public static void AttentionTakesItsMaskBesideItsOptions()
    {
        using var graph = new Graph();
        var (x, mask) = (graph.Input("x", DType.Float32, [1, 2, 2]), graph.Constant(new long[,] { { 1, 0 } }));
        var y = Layers.Attention(x, heads: 1, mask);
        Tensor FirstStep(float last) =>
            graph.Run(y, new() { [x] = Tensor.From(Floats(1, 2, 3, last), [1, 2, 2]) })[0, 0];
        AssertClose(FirstStep(4), FirstStep(-9).ToArray<float>());
        Assert.AreEqual(new long?[] { 1, 2, 5 }, Layers.Lstm(Layers.Attention(x, 2, causal: true), 5).Shape);
    }

    [Test]
    public static void BatchNormIsLiveOnlyInARunThatTrains()
    {
        using var graph = new Graph();
        var y = Layers.BatchNorm(graph.Constant(Column), momentum: 0.5, epsilon: 1e-12, name: "n");
        var mean = (GraphVariable)graph.GetOutput("n.running_mean");
        AssertClose(graph.Run(y), 1, 3);
        AssertClose(graph.Run(y, training: true), -1, 1);
        AssertClose(mean.Value, 1);
        var update = new Sgd(0.1).Minimize(y);
        AssertClose(graph.Run([update, y])[1], -1, 1);
        AssertClose(mean.Value, 1.5f);
        graph.Run(update, training: false);
        AssertClose(mean.Value, 1.5f);
    }

    [Test]
    public static void TheSeedAndTheNameDecideWhatAnInitializerDraws()
    {
        static float[] Drawn(long seed, string name)
        {
            using var graph = new Graph(seed);
            return graph.Variable(name, [200, 50], Initializer.HeNormal()).Value.ToArray<float>();
        }
        Assert.AreEqual(Drawn(1, "w"), Drawn(1, "w"));
        Assert.AreNotEqual(Drawn(1, "w"), Drawn(2, "w"));
        Assert.AreNotEqual(Drawn(1, "w"), Drawn(1, "v"));
        Assert.AreEqual(2.0 / 50, Drawn(1, "w").Average(x => x * x), 0.002);
        AssertThrows<InvalidArgumentException>("seed", () => Drawn(-1, "w"));

        using var graph = new Graph();
        var u = graph.Variable("u", [99], Initializer.Uniform(2, 3), DType.Float64, new() { Trainable = false });
        Assert.That(u.Value.ToArray<double>(), Is.All.InRange(2.0, 3.0));
        Assert.IsEmpty(graph.TrainableVariables);
    }

    [Test]
    public static void AGraphHasATrainersLosses()
    {
        using var graph = new Graph();
        var logits = graph.Constant(new[,] { { 0, MathF.Log(3) } }); // The probabilities are 1/4 and 3/4.
        AssertClose(graph.Run(graph.Loss(Loss.CrossEntropy(), logits, new long[] { 0 })), MathF.Log(4));
        var soft = graph.Loss(Loss.CrossEntropy(), logits, new[,] { { 0.5f, 0.5f } });
        AssertClose(graph.Run(soft), -(MathF.Log(0.25f) + MathF.Log(0.75f)) / 2);
        var focal = graph.Loss(Loss.Focal(), graph.Constant(new float[1, 1]), new float[,] { { 1 } });
        AssertClose(graph.Run(focal), 0.25f * 0.5f * 0.5f * MathF.Log(2));
        var summed = Loss.L1(new() { Reduction = Reduction.Sum });
        AssertClose(graph.Run(graph.Loss(summed, graph.Constant(Column), new float[2, 1], Floats(10, 1))), 13);
    }

    [Test]
    public static void ACheckpointOfAGraphKeepsItsScheduleAndItsSlots()
    {
        using var graph = new Graph();
        using var file = new TemporaryFile("graph.safetensors");
        var w = graph.Variable("w", 0f);
        var update = new Sgd(Schedule.Step(1, every: 1, new() { Factor = 0.5 })) { Momentum = 0.5 }.Minimize(w);
        graph.Run(update);
        graph.SaveCheckpoint(file.Path);
        graph.Run(update);
        graph.LoadCheckpoint(file.Path);
        AssertClose(w.Value, -1);
        graph.Run(update);
        AssertClose(w.Value, -1 - 0.5f * 1.5f);
    }
}
