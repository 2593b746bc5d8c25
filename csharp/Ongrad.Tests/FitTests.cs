namespace Ongrad.Tests;

// The linear model gives 11 for X. Each step on ToTen halves its distance to 10, and so moves it away from 12.
public static class FitTests
{
    private static readonly float[,] X = { { 3, 4 } };
    private static readonly Batch ToTen = new(X, Floats(10)), ToTwelve = new(X, Floats(12));

    [Test]
    public static void ValidationAndMetricsGiveCurves()
    {
        using var trainer = HalvingTrainer();
        using var validation = new DataLoader(X, Floats(12));
        var history = trainer.Fit(
            [ToTen], new() { Epochs = 2, Validation = validation, Metrics = [Metric.MeanAbsoluteError] });
        AssertCurve(history.Curves["mae"], 1, 0.5);
        AssertCurve(history.Curves["validation_mae"], 1.5, 1.75);
        AssertCurve(history.Curves["learning_rate"], 0.01, 0.01);
        Assert.AreEqual((0, false), (history.BestEpoch!.Value, history.StoppedEarly));
    }

    [Test]
    public static void EarlyStoppingKeepsTheBestWeights()
    {
        static void Check(FitOptions options, int epochs, float output)
        {
            using var trainer = HalvingTrainer();
            var history = trainer.Fit([ToTen], options);
            Assert.AreEqual((epochs, true), (history.Losses.Count, history.StoppedEarly));
            AssertClose(trainer.Model.Run(X)["y"], output);
        }
        Check(new() { Epochs = 9, Validation = [ToTwelve], Patience = 2 }, epochs: 3, output: 10.5f);
        Check(new() { Epochs = 9, Validation = [ToTwelve], Patience = 1, KeepBest = false }, epochs: 2, output: 10.25f);
        Check(
            new() { Epochs = 9, Validation = [ToTwelve], Patience = 1, Monitor = "loss", MinDelta = 0.5 },
            epochs: 3, output: 10.25f);
    }

    [Test]
    public static void CallbacksCanStop()
    {
        using var trainer = HalvingTrainer();
        static FitDecision StopIf(bool condition) => condition ? FitDecision.Stop : FitDecision.Continue;
        var byEpoch = trainer.Fit(
            [ToTen, ToTen], new() { Epochs = 9, OnEpoch = past => StopIf(past.Losses.Count == 2) });
        var byStep = trainer.Fit([ToTen, ToTen], new() { Epochs = 9, OnStep = at => StopIf(at.Step == 3) });
        Assert.AreEqual((4, 3), (byEpoch.StepLosses.Count, byStep.StepLosses.Count));
    }

    [Test]
    public static void EachEpochKeepsTheHistoryThatItSaw()
    {
        using var trainer = HalvingTrainer();
        var seen = new List<History>();
        FitDecision Keep(History past)
        {
            seen.Add(past);
            return FitDecision.Continue;
        }
        trainer.Fit([ToTen], new() { Epochs = 2, OnEpoch = Keep });
        AssertCurve(seen[0].StepLosses, 1);
        AssertCurve(seen[1].Losses, 1, 0.25);
    }

    [Test]
    public static void AFunctionGivesTheBatchesOfEachEpoch()
    {
        using var trainer = HalvingTrainer();
        var history = trainer.Fit(epoch => Enumerable.Repeat(ToTen, epoch + 1), new() { Epochs = 2 });
        AssertCurve(history.Losses, 1, (0.25 + 0.0625) / 2);
    }

    [Test]
    public static void TheTotalIsKnownFromACollectionOrAnOption()
    {
        using var trainer = HalvingTrainer();
        long FirstTotal(IEnumerable<Batch> batches, int? batchesPerEpoch = null)
        {
            var totals = new List<long>();
            var options = new FitOptions { Epochs = 3, BatchesPerEpoch = batchesPerEpoch };
            trainer.Fit(batches, options, new Reporter(at => totals.Add(at.TotalSteps)));
            return totals[0];
        }
        var uncounted = new[] { ToTen, ToTen }.Where(_ => true);
        Assert.AreEqual((6L, 0L, 6L), (FirstTotal([ToTen, ToTen]), FirstTotal(uncounted), FirstTotal(uncounted, 2)));
    }

    [Test]
    public static void EvaluatingMeasuresAndChangesNothing()
    {
        using var trainer = HalvingTrainer();
        var errors = trainer.Evaluate(
            [ToTen, new(X, Floats(14))], new() { Metrics = [Metric.MeanAbsoluteError, Metric.MeanSquaredError] });
        Assert.AreEqual((5.0, 2.0, 5.0), (errors["loss"], errors["mae"], errors["mse"]));
        AssertClose(trainer.Model.Weights["w"], 1, 2);

        using var model = Model.Load(MlpPath);
        using var classifier = new Trainer(model, Loss.CrossEntropy(), new Sgd(1));
        using var everyLabel = new DataLoader(new float[10, 5], Labels(10), batchSize: 4);
        var hits = classifier.Evaluate(everyLabel, new() { Metrics = [Metric.Accuracy, Metric.Top5Accuracy] });
        Assert.AreEqual((0.1, 0.5), (hits["accuracy"], hits["top5_accuracy"]));
    }

    [Test]
    public static void CancellingStopsAValidationAndClosesItsIterator()
    {
        using var trainer = HalvingTrainer();
        using var source = new CancellationTokenSource();
        var (given, isClosed) = (0, false);
        IEnumerable<Batch> Validation()
        {
            try
            {
                while (given < 9)
                {
                    if (++given == 2) source.Cancel();
                    yield return ToTwelve;
                }
            }
            finally
            {
                isClosed = true;
            }
        }
        Assert.Throws<OperationCanceledException>(
            () => trainer.Fit([ToTen], new() { Validation = Validation() }, null, source.Token));
        Assert.AreEqual((2, true), (given, isClosed));
        Assert.Throws<OperationCanceledException>(() => trainer.Evaluate([ToTen], null, source.Token));
        Assert.AreEqual(0.25, trainer.Step(ToTen), 1e-5);
    }

    [Test]
    public static void BadBatchesEndTheFitAndLeaveTheTrainerUsable()
    {
        using var trainer = HalvingTrainer();
        Assert.Throws<ArgumentNullException>(() => trainer.Fit([ToTen, null!, ToTen]));
        Assert.Throws<ArgumentNullException>(() => trainer.Fit(_ => null!, new()));
        Assert.Throws<FormatException>(() => trainer.Fit(_ => throw new FormatException(), new()));
        AssertThrows<InvalidArgumentException>("no batches", () => trainer.Fit([]));
        Assert.Throws<NotFiniteException>(() => trainer.Evaluate([new(X, Floats(float.NaN))]));
        Assert.AreEqual(0.25, trainer.Step(ToTen), 1e-5);
    }

    private static Trainer HalvingTrainer() => new(Linear(), Loss.MeanSquaredError(), new Sgd(0.01));

    private static void AssertCurve(IEnumerable<double> actual, params double[] expected) =>
        Assert.That(actual, Is.EqualTo(expected).Within(1e-5));
}
