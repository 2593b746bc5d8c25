namespace Ongrad.Tests;

public static class CancellationTests
{
    // From y = 11, each step halves the error: the losses are 1, 1/4, 1/16 and so on.
    private static Batch[] Batches => [new(new float[,] { { 3, 4 } }, Floats(10))];

    [Test]
    public static void ATokenSavesTheCheckpoint()
    {
        using var source = new CancellationTokenSource();
        AssertResumesAfterTwoSteps<OperationCanceledException>(
            (trainer, options) => trainer.Fit(Batches, options, AtSecondStep(source.Cancel), source.Token));
    }

    [Test]
    public static void AnExceptionFromACallbackSavesTheCheckpoint() => AssertResumesAfterTwoSteps<FormatException>(
        (trainer, options) => trainer.Fit(Batches, options, AtSecondStep(() => throw new FormatException())));

    [Test]
    public static void ATaskIsCancelledOnceItsCheckpointIsSaved()
    {
        using var source = new CancellationTokenSource();
        AssertResumesAfterTwoSteps<OperationCanceledException>((trainer, options) =>
        {
            var task = trainer.FitAsync(Batches, options, AtSecondStep(source.Cancel), source.Token);
            Task.WaitAny(task);
            Assert.IsTrue(task.IsCanceled);
            task.GetAwaiter().GetResult();
        });
    }

    [Test]
    public static void FitAsyncReturnsBeforeTheFitEnds()
    {
        using var trainer = HalvingTrainer();
        using var returned = new ManualResetEventSlim();
        var task = trainer.FitAsync(Batches, epochs: 2, new Reporter(_ => Assert.IsTrue(returned.Wait(60_000))));
        returned.Set();
        Assert.That(task.Result.Losses, Is.EqualTo(new[] { 1, 0.25 }).Within(1e-5));
        Assert.AreSame(task.Result, trainer.LastHistory);
    }

    private static Trainer HalvingTrainer() => new(Linear(), Loss.MeanSquaredError(), new Sgd(0.01));

    private static Reporter AtSecondStep(Action act) => new(progress =>
    {
        if (progress.Step == 2) act();
    });

    private static void AssertResumesAfterTwoSteps<T>(Action<Trainer, FitOptions> cancelledFit) where T : Exception
    {
        using var file = new TemporaryFile("run.safetensors");
        var options = new FitOptions { Epochs = 3, Checkpoint = file.Path, CheckpointEvery = 100, Resume = true };
        using Trainer first = HalvingTrainer(), second = HalvingTrainer();
        Assert.Catch<T>(() => cancelledFit(first, options));
        Assert.AreEqual((true, 2), (first.LastHistory!.Cancelled, first.LastHistory.StepLosses.Count));
        var steps = new List<long>();
        var history = second.Fit(Batches, options, new Reporter(progress => steps.Add(progress.Step)));
        Assert.AreEqual(new[] { 3 }, steps);
        Assert.That(history.StepLosses, Is.EqualTo(new[] { 1, 0.25, 0.0625 }).Within(1e-5));
        Assert.IsFalse(history.Cancelled);
    }
}
