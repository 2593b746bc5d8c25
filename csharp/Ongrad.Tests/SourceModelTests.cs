namespace Ongrad.Tests;

public static class SourceModelTests
{
    [Test]
    public static void AnExportHasPathsAndASummary()
    {
        using var model = Model.Load(Path.Combine(AppContext.BaseDirectory, "text_older.onnx"));
        CollectionAssert.Contains(model.Inspect().Weights.Select(weight => weight.Path), "encoder.layers.1.query.weight");
        var norm = model.GetTensors().Single(tensor => tensor.Path == "encoder.layers.1.norm");
        Assert.AreEqual(DType.Float32, norm.DType);
        Assert.AreEqual(new long?[] { 2, 4, 4 }, norm.Shape);

        var summary = SummaryWith(new() { Freeze = ["encoder.*"] });
        Assert.AreEqual((29L, 80L, "values"), (summary.Trained, summary.Frozen, summary.Reads));
        Assert.IsTrue(summary.Assumed.Any(IsPadding));
        Assert.IsFalse(SummaryWith(new() { TrainPadding = true }).Assumed.Any(IsPadding));
        Assert.IsTrue(SummaryWith(new() { Precision = Precision.Bfloat16 }).Precision is "bfloat16" or "float32");

        static bool IsPadding(TrainingFact fact) => fact.Override == "train_padding=True";

        TrainingSummary SummaryWith(TrainerOptions options)
        {
            using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0.1), options);
            return trainer.GetSummary();
        }
    }

    [Test]
    public static void ASavedModelKnowsItsColumns()
    {
        using var model = Linear();
        model.SetColumns("x", ["age", "income"]);
        using var saved = Model.FromBytes(model.ToBytes());
        Assert.AreEqual(new[] { "age", "income" }, saved.GetSignature().Inputs[0].Columns);
        Assert.AreEqual(new[] { 2, 1 }, saved.GetColumnOrder("x", ["id", "income", "age"]));
        AssertThrows<UnknownNameException>("no column 'income'", () => saved.GetColumnOrder("x", ["age"]));
    }

    [Test]
    public static void AnExtensionsInputIsChosenByName()
    {
        using var model = Linear();
        AssertThrows<UnknownNameException>(
            "no input 'z'", () => model.WithExtension(model, new() { After = ["y"], Inputs = ["z"] }));
    }
}
