namespace Ongrad.Tests;

public static class EditTests
{
    private static readonly float[,] X = { { 3, 4 } };

    [Test]
    public static void ACopyKeepsItsWeightsWhileTheModelTrains()
    {
        using var model = Linear();
        using var copy = model.Copy();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0.1));
        trainer.Step(X, Floats(10));
        AssertClose(copy.Run(X)["y"], 11);
        AssertClose(model.Run(X)["y"], 6);
    }

    [Test]
    public static void AModelIsCutAtAnyTensor()
    {
        using var model = Model.Load(MlpPath);
        using var cut = model.WithOutputs([MlpHidden]);
        Assert.AreEqual(new[] { "0.weight", "0.bias" }, cut.Weights.Keys);
        Assert.AreEqual(new[] { 2, 9 }, cut.Run(Pattern(2, 5))[MlpHidden].Shape);
    }

    [Test]
    public static void AHeadReplacesTheLastLayerOrFollowsATensor()
    {
        using var model = Model.Load(MlpPath);
        using Model replaced = model.WithHead(3), reseeded = model.WithHead(3, new() { Seed = 1 });
        using var appended = model.WithHead(3, new() { After = "logits" });
        Assert.AreEqual(new[] { "0.weight", "0.bias", "head.weight", "head.bias" }, replaced.Weights.Keys);
        Assert.AreEqual((3 * 9, 3 * 10), (HeadOf(replaced).Length, HeadOf(appended).Length));
        Assert.AreNotEqual(HeadOf(replaced), HeadOf(reseeded));

        static float[] HeadOf(Model edited) => edited.Weights["head.weight"].ToArray<float>();
    }

    [Test]
    public static void MeanPoolingLeavesOutPadding()
    {
        using var graph = new Graph();
        var x = graph.Input("x", DType.Float32, [null, null, 2]);
        var keep = graph.Input("keep", DType.Int64, [null, null]);
        using var model = graph.ToModel([x, keep], [x * 1, x * -1], new() { OutputNames = ["same", "negated"] });
        var steps = new float[,,] { { { 3, 4 }, { 5, 0 } } };

        using var masked = model.WithMeanPooling(new() { Mask = "keep", After = "negated", Normalize = true });
        var padded = new TensorMap { ["x"] = steps, ["keep"] = new long[,] { { 1, 0 } } };
        AssertClose(masked.Run(padded)["embedding"], -0.6f, -0.8f);
        using var unmasked = model.WithMeanPooling(new() { Mask = "" });
        AssertClose(unmasked.Run(new() { ["x"] = steps })["embedding"], 4, 2);
    }

    [Test]
    public static void AnExtensionReadsTheOutputOrTheTensorsNamed()
    {
        using var graph = new Graph();
        var features = graph.Input("features", DType.Float32, [null, null]);
        using var doubling = graph.ToModel([features], [features * 2], new() { OutputNames = ["doubled"] });
        using var model = Linear();
        using var ofOutput = model.WithExtension(doubling);
        using var ofInput = model.WithExtension(doubling, new() { After = ["x"] });
        AssertClose(ofOutput.Run(X)["doubled"], 22);
        AssertClose(ofInput.Run(X)["doubled"], 6, 8);
    }

    [Test]
    public static void AdaptersChangeNothingAtFirstAndMergeIntoTheirMatrix()
    {
        using var model = Linear();
        using var adapted = Lora.Attach(model, new() { Rank = 2, Alpha = 6 });
        AssertClose(adapted.Run(X)["y"], 11);
        adapted.Weights["w.lora_A"] = new float[,] { { 1, 0 }, { 0, 1 } };
        adapted.Weights["w.lora_B"] = new float[,] { { 1, 2 } };
        using var merged = Lora.Merge(adapted);
        Assert.AreEqual(new[] { "w" }, merged.Weights.Keys);
        AssertClose(merged.Weights["w"], 1 + 3 * 1, 2 + 3 * 2);
    }

    [Test]
    public static void AdaptersGoOnTheirTargetsAndFollowTheirSeed()
    {
        using var model = Model.Load(MlpPath);
        using var first = Lora.Attach(model, new() { Targets = ["2.weight"] });
        using var second = Lora.Attach(model, new() { Targets = ["2.weight"], Seed = 1 });
        Assert.AreEqual(new[] { "2.weight.lora_A", "2.weight.lora_B" }, first.Weights.Keys);
        Assert.AreNotEqual(
            first.Weights["2.weight.lora_A"].ToArray<float>(), second.Weights["2.weight.lora_A"].ToArray<float>());
    }

    [Test]
    public static void WeightsAloneAreExchanged()
    {
        using var file = new TemporaryFile("weights.safetensors");
        using Model source = Model.Load(MlpPath), receiver = source.Copy();
        source.Weights["0.bias"] = Pattern(9);
        source.SaveWeights(file.Path, new() { Names = ["*.bias"] });
        StringAssert.Contains("0.weight", Assert.Catch<OngradException>(() => receiver.LoadWeights(file.Path)).Message);
        CollectionAssert.AreEquivalent(
            new[] { "0.bias", "2.bias" }, receiver.LoadWeights(file.Path, new() { Strict = false }));
        Assert.AreEqual(source.ToBytes(), receiver.ToBytes());
        source.SaveWeights(file.Path);
        CollectionAssert.AreEquivalent(source.Weights.Keys, receiver.LoadWeights(file.Path));
    }
}
