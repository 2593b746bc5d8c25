using System.Collections.Concurrent;
using System.Numerics;

namespace Ongrad.Tests;

public static class DistributedTests
{
    private static T[] OnTwoRanks<T>(Func<Communicator, T> body)
    {
        BlockingCollection<Array>[] inboxes = [[], []];
        var tasks = Enumerable.Range(0, 2).Select(rank => Task.Factory.StartNew(
            () =>
            {
                using var ranks = Communicator.FromEngine(new Pair(rank, inboxes), rank, 2);
                return body(ranks);
            },
            TaskCreationOptions.LongRunning));
        return Task.WhenAll(tasks).GetAwaiter().GetResult();
    }

    /// <summary>For a run under mpirun.</summary>
    public static int PrintSumOfRanks()
    {
        using var ranks = Communicator.Init();
        Console.WriteLine($"sum {ranks.Sum(Floats(ranks.Rank + 1)).ToArray<float>()[0]}");
        return 0;
    }

    [Test]
    public static void TwoRanksTakeTheStepsOfTheirJointBatches()
    {
        var alone = Trained(null);
        foreach (var weights in OnTwoRanks(Trained)) AssertClose(weights, alone.ToArray<float>());

        static Tensor Trained(Communicator? ranks)
        {
            using var model = Model.Load(MlpPath);
            using var loader = new DataLoader(Pattern(11, 5), Labels(11), 5, new() { Communicator = ranks });
            using var trainer = new Trainer(model, Loss.CrossEntropy(), new Sgd(0.5), new() { Communicator = ranks });
            trainer.Fit(loader, epochs: 2);
            return model.Weights["0.weight"];
        }
    }

    [Test]
    public static void AGraphStartsFromRank0AndTakesTheMeanGradient() => Assert.AreEqual(Floats(14, 14), OnTwoRanks(ranks =>
    {
        using var graph = new Graph();
        var w = graph.Variable("w", Floats(10 + ranks.Rank));
        var optimizer = new Sgd(1) { Communicator = ranks };
        graph.Run(optimizer.Minimize(w * (2f + 2 * ranks.Rank), options: new() { ScaleLossByNumReplicas = true }));
        return ranks.Sum(w.Value).ToArray<float>()[0];
    }));

    [Test]
    public static void ABatchThatOneRankCannotMakeFailsBoth() => Assert.AreEqual(new[] { 0, 1 }, OnTwoRanks(ranks =>
    {
        using var model = Model.Load(MlpPath);
        using var trainer = new Trainer(model, Loss.CrossEntropy(), new Sgd(0.5), new() { Communicator = ranks });
        if (ranks.Rank == 0)
        {
            AssertThrows<InvalidArgumentException>("rank 1: no shard", () => trainer.Step(Pattern(2, 5), Labels(2)));
            AssertThrows<InvalidArgumentException>("rank 1: no disk", () => trainer.Step(Pattern(2, 5), Labels(2)));
        }
        else
        {
            AssertThrows<InvalidArgumentException>("rank 1: no shard", () => ranks.Fail("no shard"));
            AssertThrows<IOException>("no disk", () => trainer.Fit(_ => throw new IOException("no disk"), new FitOptions()));
        }
        return ranks.Rank;
    }));

    [Test]
    public static void AnEnginesExceptionAndAMissingPluginAreReported()
    {
        using var ranks = Communicator.FromEngine(new Pair(0, []), 0, 2);
        AssertThrows<CommunicationException>("IndexOutOfRangeException", () => ranks.Sum(Floats(1)));
        AssertThrows<MissingFileException>("/no/plugin.so", () => Communicator.Init("/no/plugin.so"));
    }

    /// <summary>One of two threads.</summary>
    private sealed class Pair(int rank, BlockingCollection<Array>[] inboxes) : ICommunicationEngine
    {
        public void AllReduce(Span<float> numbers) => Add(numbers);

        public void AllReduce(Span<double> numbers) => Add(numbers);

        public void AllGather(ReadOnlySpan<byte> own, Span<byte> all) =>
            Exchange(own.ToArray()).SelectMany(part => part).ToArray().CopyTo(all);

        public void Broadcast(Span<byte> bytes) => Exchange(bytes.ToArray())[0].CopyTo(bytes);

        private void Add<T>(Span<T> numbers) where T : INumber<T>
        {
            var both = Exchange(numbers.ToArray());
            both[0].Zip(both[1], (first, second) => first + second).ToArray().CopyTo(numbers);
        }

        private T[][] Exchange<T>(T[] own)
        {
            inboxes[1 - rank].Add(own);
            var other = (T[])inboxes[rank].Take();
            return rank == 0 ? [own, other] : [other, own];
        }
    }
}
