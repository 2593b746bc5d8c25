namespace Ongrad.Tests;

// With X and Target, the linear model gives 1 too much: its squared error is 1, and the gradient of w is [6, 8].
public static class TrainingTests
{
    private static readonly float[,] X = { { 3, 4 } };
    private static readonly float[] Target = [10];

    [Test]
    public static void EachOptimizerTakesItsFirstStep()
    {
        static void Check(Optimizer optimizer, params float[] expected)
        {
            using var model = Linear();
            using var trainer = new Trainer(model, Loss.MeanSquaredError(), optimizer);
            trainer.Step(X, Target);
            AssertClose(model.Weights["w"], expected);
        }
        Check(new Sgd(0.1), 0.4f, 1.2f);
        Check(new Sgd(0.1) { Momentum = 0.5, Nesterov = true, WeightDecay = 1 }, 1 - 0.15f * 7, 2 - 0.15f * 10);
        Check(new Adam(0.1) { Betas = (0.5, 0.75), Epsilon = 2 }, 1 - 0.6f / 8, 2 - 0.8f / 10);
        Check(new AdamW(0.1) { WeightDecay = 0.5 }, 0.85f, 1.8f);
        Check(new RmsProp(0.1) { Decay = 0.75, Convention = RmsPropConvention.OptimizerV2 }, 0.8f, 1.8f);
        Check(new RmsProp(0.1) { Decay = 0.5, Centered = true }, 0.8f, 1.8f);
        Check(new RmsProp(0.1) { Decay = 0.75, Epsilon = 1, Convention = RmsPropConvention.Torch }, 0.85f, 1.84f);
        Check(
            new RmsProp(0.1) { Decay = 0.75, Convention = RmsPropConvention.TrainV1 },
            1 - 0.6f / MathF.Sqrt(9.75f), 2 - 0.8f / MathF.Sqrt(16.75f));
        Check(new VelocitySgd(0.1) { Momentum = 0.5, Nesterov = true, L1 = 0.1, L2 = 0.25 }, -0.5f, -0.3f);
    }

    [Test]
    public static void SlotsAndTheRateCanBeReadAndSet()
    {
        using var model = Linear();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(1) { Momentum = 0.5 });
        trainer.LearningRate = 0.1;
        trainer.SetSlots(new() { ["w/momentum"] = new float[,] { { 2 }, { 4 } } });
        Assert.AreEqual(1, trainer.Step(new Batch(X, Target)));
        AssertClose(trainer.GetSlots()["w/momentum"], 7, 10);
        AssertClose(trainer.Model.Weights["w"], 0.3f, 1);
    }

    [Test]
    public static void OptionsChooseWhatTrains()
    {
        using var model = Model.Load(MlpPath);
        var options = new TrainerOptions { Train = ["*.bias"], Output = "logits", Dropout = false, Seed = 1 };
        using var trainer = new Trainer(model, Loss.CrossEntropy(), new Sgd(1), options);
        Assert.AreEqual(new[] { "0.bias", "2.bias" }, trainer.WeightNames);
    }

    [Test]
    public static void SchedulesCountSteps()
    {
        Assert.AreEqual(3, Schedule.Constant(learningRate: 3).RateAt(9));
        Assert.AreEqual(1.5, Schedule.InversePower(3, power: 0.5).RateAt(3));
        using var model = Linear();
        using var trainer = new Trainer(
            model, Loss.MeanSquaredError(), new Sgd(Schedule.InverseTime(0.5, halfLife: 1)));
        Assert.AreEqual(3, trainer.Step(X, Target, sampleWeights: Floats(3)));
        Assert.AreEqual(0.25, trainer.LearningRate);
    }

    [Test]
    public static void LossesAndUpdatesWorkOnArrays()
    {
        var squared = Loss.MeanSquaredError(new() { Reduction = Reduction.Sum }).Evaluate(Floats(1, 5), Floats(0, 3));
        AssertClose(squared.Loss, 5);
        AssertClose(squared.Gradient, 2, 4);
        AssertClose(squared.Terms, 1, 4);
        AssertClose(
            Loss.Elastic(new() { L1Weight = 1, L2Weight = 10 }).Evaluate(Floats(2), Floats(0), Floats(2)).Loss, 84);
        AssertClose(Loss.Log(new() { Epsilon = 0.25 }).Evaluate(Floats(-30), Floats(1)).Loss, MathF.Log(4));
        var entropy = Loss.CrossEntropy(new() { FromLogits = false, ClassAxis = 1 });
        AssertClose(entropy.Evaluate(new float[,] { { 0.25f, 0.75f } }, new[] { 0 }).Loss, MathF.Log(4));

        var state = new TensorMap { ["weight"] = Floats(1), ["momentum"] = Floats(2) };
        var updated = new Sgd(1) { Momentum = 0.5 }.Update(state, Floats(3), learningRate: 0.25, step: 1);
        AssertClose(updated["momentum"], 4);
        AssertClose(updated["weight"], 0);
    }

    [Test]
    public static void ALoaderGivesEachRowOnceAnEpoch()
    {
        var rows = Floats(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
        using var loader = new DataLoader(rows, rows, 4, new() { SampleWeights = rows, Seed = 5 });
        float[] Epoch() => [.. loader.SelectMany(batch => batch.Target!.ToArray<float>())];
        Assert.AreEqual(3, loader.Count);
        CollectionAssert.AreEquivalent(rows, Epoch());
        CollectionAssert.AreNotEqual(Epoch(), Epoch());
        foreach (var batch in loader) AssertClose(batch.SampleWeights!, batch.Inputs[""].ToArray<float>());

        using var windows = new DataLoader(rows, batchSize: 4, options: new() { Shuffle = false, Windows = true });
        AssertClose(windows.Last().Inputs[""], 6, 7, 8, 9);
        Assert.IsNull(windows.First().Target);
    }

    [Test]
    public static void FitReportsEachStep()
    {
        using var model = Linear();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0.01));
        using var loader = new DataLoader(X, Target, batchSize: 64);
        var reports = new List<TrainingProgress>();
        var (progress, cancellationToken) = (new Reporter(reports.Add), CancellationToken.None);
        var history = trainer.Fit(loader, epochs: 3, progress, cancellationToken);
        Assert.That(history.Losses, Is.EqualTo(new[] { 1, 0.25, 0.0625 }).Within(1e-5)); // A step halves the error.
        Assert.AreEqual(history.StepLosses, reports.Select(report => report.Loss));
        Assert.AreEqual((2, 3L, 3L), (reports[^1].Epoch, reports[^1].Step, reports[^1].TotalSteps));
    }

    [Test]
    public static void CancellingOrThrowingStopsAFitBetweenSteps()
    {
        using var model = Linear();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0.01));
        using var loader = new DataLoader(X, Target);
        using var source = new CancellationTokenSource();
        Assert.Throws<OperationCanceledException>(
            () => trainer.Fit(loader, 9, new Reporter(_ => source.Cancel()), source.Token));
        Assert.Throws<OperationCanceledException>(() => trainer.Fit(loader, 9, null, source.Token));
        var thrown = new FormatException();
        Assert.AreSame(
            thrown, Assert.Throws<FormatException>(() => trainer.Fit(loader, 9, new Reporter(_ => throw thrown))));
        Assert.AreEqual(0.0625, trainer.Step(X, Target), 1e-5);
    }

    [Test]
    public static void TheAveragedModelLagsBehindAdagrad()
    {
        using var model = Linear();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Adagrad(0.5), new() { Average = 0.8 });
        trainer.Step(X, Target);
        AssertClose(model.Weights["w"], 0.5f, 1.5f); // The first step is the rate, whatever the gradient.
        using var averaged = trainer.GetAveragedModel();
        AssertClose(averaged.Weights["w"], 0.9f, 1.9f);
    }

    [Test]
    public static void MetricsAreOfAllTheBatches()
    {
        using var graph = new Graph();
        var x = graph.Input("x", DType.Float32, [null, 2]);
        using var model = graph.ToModel([x], [x * graph.Variable("w", 1f)]);
        using var trainer = new Trainer(model, Loss.CrossEntropy(), new Adadelta(1));
        using var loader = new DataLoader(new float[,] { { 1, 0 }, { 0, 1 }, { 0, 2 } }, new[] { 0, 0, 1 }, 2);
        var scores = trainer.Evaluate(loader, new() { Metrics = [Metric.F1, Metric.Iou, Metric.Auc] });
        double[] expected = [2 / 3.0, 0.5, 1]; // Each class has one hit and one error.
        Assert.That(new[] { scores["f1"], scores["iou"], scores["auc"] }, Is.EqualTo(expected).Within(1e-6));
    }

    [Test]
    public static void ANonFiniteStepChangesNothing()
    {
        using var model = Linear();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0.01));
        Assert.AreEqual(
            ErrorCode.NotFinite, Assert.Throws<NotFiniteException>(() => trainer.Step(X, Floats(float.NaN))).Code);
        AssertClose(model.Weights["w"], 1, 2);
    }
}
