namespace Ongrad.Tests;

public static class LanguageModelTests
{
    private const int Words = 16;

    /// <summary>It looks at one token, and at first finds every next one equally likely.</summary>
    private static Model Bigrams()
    {
        using var graph = new Graph();
        var ids = graph.Input("input_ids", DType.Int64, [null, null]);
        var mask = graph.Input("attention_mask", DType.Int64, [null, null]);
        var head = graph.Variable("lm_head.weight", Tensor.From(Enumerable.Repeat(0.5f, Words * Words).ToArray(), [Words, Words]));
        var logits = Ops.MatMul(Ops.Gather(graph.Variable("embedding.weight", Pattern(Words, Words)), ids), head);
        return graph.ToModel([ids, mask], [logits], new() { OutputNames = ["logits"] });
    }

    /// <summary>Three texts that count upwards.</summary>
    private static DataLoader Texts() => new(
        new long[] { 1, 2, 3, 4, 7, 8, 2, 3, 4 }, batchSize: 2, options: new() { Lengths = [4, 2, 3], GroupByLength = true });

    private static Trainer TrainerOf(Model model) => new(model, Loss.NextToken(), new Adam(0.05), new() { Recompute = true });

    private static double Perplexity(Model model)
    {
        using var trainer = TrainerOf(model);
        using var texts = Texts();
        return trainer.Evaluate(texts, new() { Metrics = [Metric.Perplexity] })["perplexity"];
    }

    [Test]
    public static void AFourBitModelLearnsTextsAndHandsOnItsAdapters()
    {
        using var model = Bigrams();
        using var prepared = Quant.Prepare(model, options: new() { WeightsOnly = true, WeightBits = 4, BlockSize = 16 });
        using var packed = Quant.Convert(prepared);
        using var adapted = Lora.Attach(packed);
        Assert.AreEqual(Words, Perplexity(adapted), 1e-4);
        using var trainer = TrainerOf(adapted);
        using var texts = Texts();
        trainer.Fit(texts, epochs: 30);
        Assert.Less(Perplexity(adapted), 1.1);
        StringAssert.Contains("would round the training away", Assert.Catch<OngradException>(() => Lora.Merge(adapted)).Message);

        using var folder = new TemporaryFile("peft");
        Lora.SavePeft(adapted, folder.Path);
        using var restored = Lora.LoadPeft(packed, folder.Path);
        Assert.AreEqual(Perplexity(adapted), Perplexity(restored));
    }
}
