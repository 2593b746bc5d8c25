using System.Buffers;
using System.Runtime.CompilerServices;

namespace Ongrad.Tests;

public static class LifetimeTests
{
    private const long Megabyte = 1 << 20;

    [Test]
    public static void AnOutputKeepsItsGraphAlive()
    {
        var output = OutputOfAForgottenGraph();
        Collect();
        AssertClose(output.Graph.Run(output * 2), 6);
    }

    [Test]
    public static void MemoryIsPinnedForAsLongAsItIsBorrowed()
    {
        using var model = Linear();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0));
        using var memory = new CountingMemory([3, 4]);
        var x = Tensor.From(memory.Memory, [1, 2]);
        trainer.Step(x, Floats(10));
        Assert.Throws<InvalidArgumentException>(() => _ = new DataLoader(x, batchSize: 0));
        Assert.AreEqual(0, memory.Pins);

        var loader = new DataLoader(x, Floats(10));
        var history = trainer.Fit(loader, 3, new Reporter(_ =>
        {
            loader.Dispose();
            trainer.Dispose();
            Collect();
            Assert.AreEqual(1, memory.Pins);
        }));
        Assert.AreEqual(new[] { 1, 1, 1 }, history.StepLosses);
        Assert.AreEqual(0, memory.Pins);
    }

    [Test]
    public static void StepsKeepMemoryFlatWithAndWithoutForcedCollections()
    {
        var disturbed = 0.0;
        WhileCollecting(() => disturbed = TrainInFlatMemory());
        Assert.AreEqual(TrainInFlatMemory(), disturbed, "A collection moved memory that a step was reading.");
    }

    [Test]
    public static void AnEmbeddingAndAConvolutionKeepMemoryFlat()
    {
        using var graph = new Graph();
        var ids = graph.Input("ids", DType.Int64, [null, 4]);
        var embedded = Ops.Gather(graph.Variable("table", Pattern(10, 64)), ids);
        using var model = graph.ToModel([ids], [Ops.Conv(embedded, graph.Variable("filter", Pattern(2, 4, 3)))]);
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(1e-3));
        var (x, targets) = (Tensor.From(Labels(8), [2, 4]), Pattern(2, 2, 62));
        for (var step = 0; step < 20_000; step++) trainer.Step(x, targets);
        var growth = SteadyGrowth(() =>
        {
            for (var step = 0; step < 10_000; step++) trainer.Step(x, targets);
        });
        Assert.Less(growth, 6 * Megabyte, "The embeddings of each step would be 20 MB.");
    }

    [Test]
    public static void ALargeOutputIsWholeWhenReadingItIsTheLastUseOfItsGraph()
    {
        var values = Pattern(Megabyte).ToArray<float>();
        WhileCollecting(() =>
        {
            for (var round = 0; round < 20; round++)
            {
                var output = new Graph().Constant(values) * 1;
                Assert.IsTrue(output.Graph.Run(output).AsSpan<float>().SequenceEqual(values));
            }
        });
    }

    [Test]
    public static void DisposingTwiceLeavesWhatSharesTheObjectWorking()
    {
        var model = Linear();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0));
        model.Dispose();
        model.Dispose();
        Assert.AreEqual(1, trainer.Step(Tensor.From(Floats(3, 4), [1, 2]), Floats(10)));
    }

    [Test]
    public static void ForgottenTapesAreCollected()
    {
        // The output is a scalar, so that no managed allocation brings the collector.
        using var graph = new Graph();
        var input = graph.Input("x", DType.Float32, [null]);
        using var model = graph.ToModel([input], [Ops.ReduceSum(input * graph.Variable("w", Floats(1)))]);
        Tensor x = new float[Megabyte / 4];
        var before = Environment.WorkingSet;
        for (var count = 0; count < 1000; count++) model.Forward(x);
        Assert.Less(Environment.WorkingSet - before, 500 * Megabyte, "They would hold 1,000 MB in all.");
    }

    private static void WhileCollecting(Action action)
    {
        using var stop = new ManualResetEventSlim();
        var collector = Task.Run(() =>
        {
            while (!stop.Wait(1)) Collect();
        });
        try
        {
            action();
        }
        finally
        {
            stop.Set();
            collector.Wait();
        }
    }

    private static double TrainInFlatMemory()
    {
        using var model = Model.Load(MlpPath);
        using var trainer = new Trainer(model, Loss.CrossEntropy(), new Sgd(1e-3));
        var (x, labels) = (Pattern(4, 5), Labels(4));
        double Train(int steps) => Enumerable.Range(0, steps)
            .Sum(_ => trainer.Step(Tensor.From(x.ToArray<float>(), [4, 5]), labels));
        Train(20_000);
        var losses = 0.0;
        var growth = SteadyGrowth(() => losses += Train(100_000));
        Assert.Less(growth, 6 * Megabyte, "One leaked tensor in each step is over 10 MB.");
        return losses;
    }

    /// <summary>A leak shows in every round. The runtime's own heap grows now and then.</summary>
    private static long SteadyGrowth(Action round) => Enumerable.Range(0, 3).Min(_ =>
    {
        var before = Environment.WorkingSet;
        round();
        return Environment.WorkingSet - before;
    });

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Output OutputOfAForgottenGraph() => new Graph().Constant(Floats(3));

    private sealed class CountingMemory(float[] values) : MemoryManager<float>
    {
        private MemoryHandle _pin = values.AsMemory().Pin();

        public int Pins { get; private set; }

        public override Span<float> GetSpan() => values;

        public override unsafe MemoryHandle Pin(int elementIndex = 0)
        {
            Pins++;
            return new MemoryHandle((float*)_pin.Pointer + elementIndex, pinnable: this);
        }

        public override void Unpin() => Pins--;

        protected override void Dispose(bool disposing) => _pin.Dispose();
    }
}
