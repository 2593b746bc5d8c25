namespace Ongrad.Tests;

public static class QuantTests
{
    private static float[] Logits(Model model) => model.Run(Pattern(20, 5))["logits"].ToArray<float>();

    [Test]
    public static void DistillationWinsBackWhatFewBitsLoseAndConversionKeepsIt()
    {
        using var model = Model.Load(MlpPath);
        using var loader = new DataLoader(Pattern(20, 5));
        using var prepared = Quant.Prepare(model, loader, new() { WeightBits = 2, ActivationBits = 6 });
        using var trainer = new Trainer(
            prepared, Loss.Distillation(new() { Temperature = 3 }), new Adam(3e-4),
            new() { Teacher = model, Freeze = [Quant.Ranges] });
        Assert.AreEqual(model.Weights.Keys, trainer.WeightNames);
        var losses = trainer.Fit(loader, epochs: 100).Losses;
        Assert.Less(losses.Skip(50).Average(), 0.9 * losses[0]);

        using var converted = Quant.Convert(prepared);
        using var again = Quant.Prepare(converted);
        Assert.AreEqual(Logits(prepared), Logits(converted));
        Assert.AreEqual(Logits(prepared), Logits(again));
    }

    [Test]
    public static void TheReportNamesWhatCanBeLeftInFloat()
    {
        using var model = Model.Load(MlpPath);
        Batch[] data = [new(Pattern(20, 5))];
        using var whole = Quant.Prepare(model, data, new() { WeightBits = 3 });
        var report = Quant.Report(whole, data);
        var first = report.Layers[0];
        Assert.AreEqual((2, "Gemm"), (report.Layers.Count, first.Operator));
        Assert.That(first.Error > 0 && first.WeightError > 0.01);

        using var part = Quant.Prepare(model, data, new() { ReduceRange = true, FloatLayers = [first.Name] });
        Assert.AreEqual(new[] { first.Name }, Quant.Report(part, data).FloatLayers);
        Assert.Less(Quant.Report(part, data).Error, report.Error);
    }

    [Test]
    public static void AnIteratorMayRefillOneArray()
    {
        using var model = Linear();
        using var prepared = Quant.Prepare(model, Refilled());
        AssertClose(prepared.Weights["quant.first_scale/x"], 1);

        static IEnumerable<Batch> Refilled()
        {
            var row = new float[2];
            foreach (var largest in Floats(255, 1))
            {
                row[0] = largest;
                yield return new(Tensor.From(row, [1, 2]));
            }
        }
    }

    [Test]
    public static void MistakesAreNamed()
    {
        using var model = Linear();
        Batch[] spoiled = [new(new float[,] { { 1, float.NaN } })];
        AssertThrows<InvalidArgumentException>("no calibration data", () => Quant.Prepare(model));
        AssertThrows<InvalidArgumentException>("2 to 8", () => Quant.Prepare(model, spoiled, new() { WeightBits = 9 }));
        AssertThrows<NotFiniteException>("calibration data", () => Quant.Prepare(model, spoiled));
        AssertThrows<InvalidArgumentException>("not prepared", () => Quant.Convert(model));
        AssertThrows<InvalidArgumentException>(
            "teacher", () => new Trainer(model, Loss.FromModel(model), new Sgd(1), new() { Teacher = model }).Dispose());
    }
}
