namespace Ongrad.Tests;

public static class CheckpointTests
{
    private const int Epochs = 3, BatchesPerEpoch = 4;

    [Test]
    public static void AFitResumesInTheMiddleOfAnEpochBitForBit()
    {
        AssertResumes((trainer, options, progress) =>
        {
            using var loader = NewLoader();
            return trainer.Fit(loader, options, progress);
        });
    }

    [Test]
    public static void AFitOfTheCallersBatchesResumesToo()
    {
        static IEnumerable<Batch> BatchesOfEpoch(int epoch) =>
            Enumerable.Range(1 + epoch, BatchesPerEpoch).Select(rows => new Batch(Pattern(rows, 5), Labels(rows)));
        AssertResumes((trainer, options, progress) => trainer.Fit(BatchesOfEpoch, options, progress));
    }

    [Test]
    public static void ALoopOfTheCallersOwnGoesOnAfterTheLastBatchTaken()
    {
        using var file = new TemporaryFile("run.safetensors");
        using Trainer whole = NewTrainer(), resumed = NewTrainer();
        using DataLoader wholeLoader = NewLoader(), resumedLoader = NewLoader();
        var losses = new List<double>();
        foreach (var batch in wholeLoader.Concat(wholeLoader))
        {
            losses.Add(whole.Step(batch));
            if (losses.Count == 3) whole.SaveCheckpoint(file.Path, wholeLoader);
        }
        resumed.LoadCheckpoint(file.Path, resumedLoader);
        Assert.AreEqual(losses[3..], resumedLoader.Concat(resumedLoader).Select(resumed.Step).ToArray());
        Assert.AreEqual(whole.Model.ToBytes(), resumed.Model.ToBytes());
    }

    [Test]
    public static void AnEpochSaysWhereACheckpointLeftOff()
    {
        using var file = new TemporaryFile("run.safetensors");
        using var trainer = NewTrainer();
        using DataLoader first = NewLoader(), resumed = NewLoader();
        foreach (var batch in first.Concat(first).Take(BatchesPerEpoch + 1)) trainer.Step(batch);
        trainer.SaveCheckpoint(file.Path, first);
        trainer.LoadCheckpoint(file.Path, resumed);

        static IEnumerable<long> LabelsOf(IEnumerable<Batch> batches) =>
            batches.SelectMany(batch => batch.Target!.ToArray<long>());
        var rest = resumed.NextEpoch();
        Assert.AreEqual((1, 1, BatchesPerEpoch - 1), (rest.Number, rest.FirstBatch, rest.Count));
        Assert.AreEqual(LabelsOf(first.GetEpoch(1).Skip(1)).ToArray(), LabelsOf(rest).ToArray());
        Assert.AreEqual(2, resumed.NextEpoch().Number);
        AssertThrows<InvalidArgumentException>("-1", () => resumed.GetEpoch(-1));
    }

    [Test]
    public static void ACheckpointNeedsNoLoaderAndADamagedOneChangesNothing()
    {
        using var file = new TemporaryFile("run.safetensors");
        using var trainer = NewTrainer();
        double Step() => trainer.Step(Pattern(4, 5), Labels(4));
        Step();
        trainer.SaveCheckpoint(file.Path);
        var next = (Step(), Step());
        trainer.LoadCheckpoint(file.Path);
        Assert.AreEqual(next, (Step(), Step()));

        var (bytes, before) = (File.ReadAllBytes(file.Path), trainer.Model.ToBytes());
        bytes[^1] ^= 1;
        File.WriteAllBytes(file.Path, bytes);
        var refusal = Assert.Catch<OngradException>(() => trainer.LoadCheckpoint(file.Path));
        StringAssert.Contains("checksum", refusal.Message);
        Assert.Throws<MissingFileException>(() => trainer.LoadCheckpoint(file.Path + ".absent"));
        Assert.AreEqual(before, trainer.Model.ToBytes());
        Assert.AreEqual(3, trainer.StepCount);
    }

    private static void AssertResumes(Func<Trainer, FitOptions, IProgress<TrainingProgress>?, History> fit)
    {
        using var file = new TemporaryFile("run.safetensors");
        using Trainer whole = NewTrainer(), interrupted = NewTrainer(), resumed = NewTrainer();
        var expected = fit(whole, new() { Epochs = Epochs }, null);

        var options = new FitOptions { Epochs = Epochs, Checkpoint = file.Path, CheckpointEvery = 3, Resume = true };
        byte[] periodic = [];
        fit(interrupted, options, new Reporter(at =>
        {
            if (at.Step == 7) periodic = File.ReadAllBytes(file.Path);
        }));
        File.WriteAllBytes(file.Path, periodic); // what a power cut after step 7 would leave
        var steps = new List<long>();
        var history = fit(resumed, options, new Reporter(at => steps.Add(at.Step)));
        Assert.AreEqual(new[] { 7, 8, 9, 10, 11, 12 }, steps);
        Assert.AreEqual(expected.StepLosses, history.StepLosses);
        Assert.AreEqual(whole.Model.ToBytes(), resumed.Model.ToBytes());
    }

    private static DataLoader NewLoader() => new(Pattern(14, 5), Labels(14), batchSize: 4);

    private static Trainer NewTrainer()
    {
        using var graph = new Graph();
        var x = graph.Input("x", DType.Float32, [null, 5]);
        var scores = Ops.MatMul(Ops.Dropout(x, ratio: 0.5f), graph.Variable("w", Pattern(5, 10)));
        var optimizer = new AdamW(Schedule.Cosine(0.01, Epochs * BatchesPerEpoch));
        return new(graph.ToModel([x], [scores]), Loss.CrossEntropy(), optimizer, new() { Dropout = true });
    }
}
