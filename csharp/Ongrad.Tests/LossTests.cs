namespace Ongrad.Tests;

public static class LossTests
{
    private static readonly float[,] X = { { 3, 4 } };

    [Test]
    public static void DistancesHaveTheirValues()
    {
        AssertClose(Loss.L1().Evaluate(Floats(1, 5), Floats(0, 2)).Loss, 2);
        AssertClose(Loss.Huber(new() { Delta = 2 }).Evaluate(Floats(1, 5), Floats(0, 2)).Terms, 0.5f, 4);
        AssertClose(Loss.Cosine().Evaluate(X, new float[,] { { 1, 0 } }).Loss, 0.4f);
    }

    [Test]
    public static void CrossEntropyTakesItsOptions()
    {
        var probabilities = new float[,] { { 0.25f, 0.75f }, { 0.5f, 0.5f } };
        var loss = Loss.CrossEntropy(new()
        {
            FromLogits = false,
            IgnoredLabel = 7,
            LabelSmoothing = 0.5,
            ClassWeights = [2, 3],
            Reduction = Reduction.Sum,
        });
        var expected = -2 * 0.75f * MathF.Log(0.25f) - 3 * 0.25f * MathF.Log(0.75f);
        AssertClose(loss.Evaluate(probabilities, new[] { 0, 7 }).Loss, expected);
    }

    [Test]
    public static void BinaryCrossEntropyTakesItsOptions()
    {
        var loss = Loss.BinaryCrossEntropy(
            new() { FromLogits = false, PositiveWeights = [3, 5], ClassWeights = [1, 2] });
        var result = loss.Evaluate(new float[,] { { 0.25f, 0.5f } }, new float[,] { { 1, 0 } });
        AssertClose(result.Terms, 3 * MathF.Log(4), 2 * MathF.Log(2));
    }

    [Test]
    public static void TheContrastiveLossRunsTheTargetInputsThroughTheSameWeights()
    {
        using var graph = new Graph();
        var x = graph.Input("x", DType.Float32, [null, 2]);
        using var model = graph.ToModel([x], [x * graph.Variable("scale", Floats(1, 1))]);
        var (anchors, partners) = (new float[,] { { 1, 0 }, { 0, 1 } }, new float[,] { { 1, 0 }, { 1, 0 } });
        using var loader = new DataLoader(anchors, options: new() { TargetInputs = partners });
        using var oneWay = new Trainer(model, Loss.Contrastive(), new Sgd(0));
        var symmetric = Loss.Contrastive(new() { Temperature = 0.5, Symmetric = true });
        using var bothWays = new Trainer(model, symmetric, new Sgd(0));

        Assert.AreEqual(Math.Log(2), oneWay.Step(loader.Single()), 1e-5); // No anchor can tell the partners apart.
        var rankingAnchors = (Math.Log(1 + Math.Exp(-2)) + Math.Log(1 + Math.Exp(2))) / 2;
        Assert.AreEqual((Math.Log(2) + rankingAnchors) / 2, bothWays.Fit(loader).Losses[0], 1e-5);
    }

    [Test]
    public static void TheOptionsOfAnotherKindAreRefused()
    {
        static string Refusal(TestDelegate make) => Assert.Catch<InvalidArgumentException>(make).Message;
        StringAssert.Contains("delta", Refusal(() => Loss.L1(new HuberLossOptions { Delta = 2 })));
        StringAssert.Contains("factor", Refusal(() => Schedule.Constant(1, new StepScheduleOptions { Factor = 2 })));
    }

    [Test]
    public static void AnOutputCanBeTheLoss()
    {
        using var model = Linear();
        using var trainer = new Trainer(model, Loss.ModelOutput(), new Sgd(0.1));
        Assert.AreEqual(11, trainer.Step(X));
        AssertClose(model.Weights["w"], 0.7f, 1.6f);
    }

    [Test]
    public static void ALossCanBeAModel()
    {
        using var graph = new Graph();
        var (output, target) = (graph.Input("output", DType.Float32), graph.Input("target", DType.Float32));
        var product = graph.ToModel([output, target], [output * target]);
        var loss = Loss.FromModel(product);
        using var model = Linear();
        using var trainer = new Trainer(model, loss, new Sgd(0.1));
        product.Dispose();
        Assert.AreEqual(22, trainer.Step(X, new float[,] { { 2 } }));
        AssertClose(model.Weights["w"], 0.4f, 1.2f);
        Assert.Throws<InvalidArgumentException>(() => loss.Evaluate(X, X));
    }

    [Test]
    public static void ALossCanBeTheCallersOwnCode()
    {
        using var model = Linear();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0.1));
        using var tape = trainer.Forward(X);
        trainer.Apply(tape, new() { ["y"] = new float[,] { { tape.Outputs["y"].ToScalar<float>() - 10 } } });
        AssertClose(model.Weights["w"], 0.7f, 1.6f);
        Assert.AreEqual(1, trainer.StepCount);
    }
}
