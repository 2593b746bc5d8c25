namespace Ongrad.Tests;

// With X and Target, the gradient of the linear model's w is [6, 8].
public static class ControlTests
{
    private static readonly float[,] X = { { 3, 4 } };
    private static readonly float[] Target = [10];

    [Test]
    public static void GroupsAndClippingChangeTheStep()
    {
        static void Check(TrainerOptions options, params float[] expected)
        {
            using var model = Linear();
            using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0.1), options);
            trainer.Step(X, Target);
            AssertClose(model.Weights["w"], expected);
        }
        Check(new() { Groups = [new(["w"]) { LearningRate = 0.01, WeightDecay = 1 }] }, 0.93f, 1.9f);
        Check(new() { ClipValue = 7 }, 0.4f, 1.3f);
        Check(new() { ClipNorm = 5 }, 0.7f, 1.6f);
    }

    [Test]
    public static void FrozenWeightsDoNotTrain()
    {
        using var model = Model.Load(MlpPath);
        using var trainer = new Trainer(model, Loss.CrossEntropy(), new Sgd(1), new() { Freeze = ["0.*"] });
        Assert.AreEqual(new[] { "2.weight", "2.bias" }, trainer.WeightNames);
        AssertThrows<UnknownNameException>(
            "0.weight", () => _ = new Trainer(model, Loss.CrossEntropy(), new Sgd(1), new() { Freeze = ["0.wieght"] }));
    }

    [Test]
    public static void BatchesAccumulateUntilAFlush()
    {
        using var model = Linear();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0.1), new() { Accumulate = 3 });
        trainer.Step(X, Target);
        trainer.Step(X, Floats(11));
        Assert.AreEqual(0, trainer.StepCount);
        trainer.Flush();
        Assert.AreEqual(1, trainer.StepCount);
        AssertClose(model.Weights["w"], 0.7f, 1.6f);
    }

    [Test]
    public static void WeightsThatTheLossCannotReachAreReported()
    {
        using var model = Model.Load(MlpPath);
        using var trainer = new Trainer(model, Loss.ModelOutput(), new Sgd(0.1), new() { Output = MlpHidden });
        var history = trainer.Fit([new Batch(Pattern(2, 5))]);
        Assert.AreEqual(new[] { "2.weight", "2.bias" }, trainer.UnreachedWeights);
        Assert.AreEqual(trainer.UnreachedWeights, history.UnreachedWeights);
    }

    [Test]
    public static void SchedulesWarmUpAndFall()
    {
        static void Check(Schedule schedule, params double[] expected) =>
            Assert.That(expected.Select((_, time) => schedule.RateAt(time)), Is.EqualTo(expected).Within(1e-12));
        Check(Schedule.Constant(4, new() { WarmupSteps = 2 }), 2, 4, 4);
        Check(Schedule.Cosine(5, totalSteps: 3, new() { FinalRate = 1 }), 5, 4, 2, 1, 1);
        Check(Schedule.Linear(4, totalSteps: 5, new() { WarmupSteps = 2, FinalRate = 1 }), 2, 4, 4, 3, 2, 1, 1);
        Check(Schedule.Step(4, every: 2, new() { Factor = 0.5 }), 4, 4, 2, 2, 1);
        Check(Schedule.InversePower(4, power: 1, new() { WarmupSteps = 2 }), 2, 4, 4, 2);
        Check(Schedule.InverseTime(4, halfLife: 1, new() { WarmupSteps = 2 }), 2, 4, 4, 2);
    }
}
