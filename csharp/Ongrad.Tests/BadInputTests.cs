namespace Ongrad.Tests;

public static class BadInputTests
{
    [Test]
    public static void NullIsRefused()
    {
        using var model = Linear();
        using var graph = new Graph();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(1));
        var w = graph.Variable("w", Floats(1));
        TestDelegate[] calls =
        [
            () => Model.Load(null!),
            () => model.Save(null!),
            () => model.Run(null!),
            () => model.Weights["w"] = null!,
            () => model.Run(new() { ["x"] = null! }),
            () => model.Forward(Floats(1), new() { Outputs = [null!] }),
            () => _ = new Trainer(null!, Loss.Log(), new Sgd(1)),
            () => _ = new Trainer(model, null!, new Sgd(1)),
            () => _ = new Trainer(model, Loss.Log(), null!),
            () => _ = new Sgd(null!),
            () => _ = new DataLoader(null!),
            () => trainer.Step((Batch)null!),
            () => trainer.Fit(null!),
            () => trainer.Evaluate(null!),
            () => trainer.Apply(null!, new()),
            () => trainer.SaveCheckpoint(null!),
            () => _ = new Trainer(model, Loss.Log(), new Sgd(1), new() { Groups = [null!] }),
            () => model.WithOutputs(null!),
            () => model.WithExtension(null!),
            () => Lora.Attach(null!),
            () => Loss.FromModel(null!),
            () => Tensor.From(null!),
            () => Ops.Relu(null!),
            () => Ops.Sum([w, null!]),
            () => graph.Add(null!, []),
            () => graph.Run((Output)null!),
            () => w.Assign(null!),
            () => graph.Run(w, new() { [w] = null! }),
            () => graph.Gradients([w], [null!]),
        ];
        foreach (var call in calls) Assert.Throws<ArgumentNullException>(call, $"call {Array.IndexOf(calls, call)}");
    }

    [Test]
    public static void PartsOfAnotherGraphAreRefused()
    {
        using Graph graph = new(), other = new();
        var (own, foreign) = (graph.Variable("own", Floats(1)), other.Variable("foreign", Floats(1)));
        TestDelegate[] calls =
        [
            () => _ = own + foreign,
            () => graph.Run(foreign),
            () => graph.Run(foreign.Operation),
            () => own.Assign(foreign),
            () => graph.Run(own, new() { [foreign] = Floats(1) }),
            () => graph.Gradients([own], [foreign]),
            () => graph.Group([foreign.Operation]),
            () => graph.ToModel([], [foreign]),
            () => new Sgd(1).Minimize(own, globalStep: foreign),
            () => new Sgd(1).ApplyGradients([new(own, foreign)]),
        ];
        foreach (var call in calls) Assert.Throws<InvalidArgumentException>(call, $"call {Array.IndexOf(calls, call)}");
        Assert.AreEqual(1, graph.Operations.Count);
    }

    [Test]
    public static void AnOwnerIsDisposedAtOnceEvenDuringACall()
    {
        using var model = Linear();
        using var loader = new DataLoader(Pattern(1, 2), Floats(1));
        var trainer = new Trainer(model, Loss.Log(), new Sgd(1));
        Assert.Throws<ObjectDisposedException>(() => trainer.Fit(loader, 1, new Reporter(_ =>
        {
            trainer.Dispose();
            trainer.Step(Pattern(1, 2), Floats(1));
        })));
    }

    [Test]
    public static void AWideIntegerIsNotRoundedThroughFloat()
    {
        using var graph = new Graph();
        Assert.AreEqual(16777217UL, graph.Run(graph.Constant(Tensor.Scalar(0UL)) + 16777217UL).ToScalar<ulong>());
    }

    [Test]
    public static void DisposedOwnersAreRefused()
    {
        var (model, graph, loader) = (Linear(), new Graph(), new DataLoader(Pattern(1, 2), Floats(1)));
        var (trainer, tape) = (new Trainer(model, Loss.Log(), new Sgd(1)), model.Forward(Pattern(1, 2)));
        using var liveTrainer = new Trainer(model, Loss.Log(), new Sgd(1));
        using var liveGraph = new Graph();
        var w = graph.Variable("w", Floats(1));
        var inst = Ops.Relu(w);
        var input = inst.X;
        foreach (var owner in new IDisposable[] { model, graph, loader, trainer, tape, model, graph }) owner.Dispose();
        TestDelegate[] calls =
        [
            () => model.ToBytes(),
            () => _ = model.Weights["w"],
            () => trainer.Step(Floats(1)),
            () => _ = loader.First(),
            () => liveTrainer.Fit(loader),
            () => liveTrainer.Evaluate(loader),
            () => liveTrainer.Apply(tape, new()),
            () => tape.GetSavedTensors(),
            () => _ = w.Value,
            () => _ = w.Shape,
            () => _ = w + 1,
            () => _ = inst.Y,
            () => _ = input.Source,
            () => liveGraph.Run(w),
            () => graph.NameScope("a"),
            () => liveGraph.Add("Relu", [w]),
            () => new Sgd(1).Minimize(w),
        ];
        foreach (var call in calls) Assert.Throws<ObjectDisposedException>(call, $"call {Array.IndexOf(calls, call)}");
    }

    [Test]
    public static void WrongLengthsAndTypesAreRefused()
    {
        using var model = Linear();
        using var graph = new Graph();
        var w = graph.Variable("w", Floats(1, 2), new() { Partitions = 2 });
        TestDelegate[] calls =
        [
            () => Tensor.From(Floats(1, 2, 3), [2, 2]),
            () => Tensor.From(Floats(1), [-1, -1]),
            () => Tensor.From(Floats(), [1L << 32, 1L << 32]),
            () => Tensor.From(new[] { 1m }),
            () => Tensor.From(new[] { Floats(1) }),
            () => Pattern(2).AsSpan<double>(),
            () => Pattern(2).ToScalar<float>(),
            () => Pattern(2).Reinterpret(DType.Int64),
            () => model.Run(Pattern(1, 3)),
            () => model.Weights["w"] = Floats(1),
            () => _ = new DataLoader(Floats(1, 2), Floats(1)),
            () => w.AssignParts([Floats(1)]),
            () => graph.Gradients([w], [w], new() { TargetGradients = [1, 2] }),
            () => new Sgd(1).Minimize(w, variables: []),
            () => Ops.Relu(1),
            () => graph.Add("Relu", [w], new() { ["alpha"] = new object() }),
        ];
        foreach (var call in calls) Assert.Throws<InvalidArgumentException>(call, $"call {Array.IndexOf(calls, call)}");
    }

    [Test]
    public static void TextIsNeverCutOrReplaced()
    {
        using var model = Linear();
        using var graph = new Graph();
        foreach (var (text, fault) in new[] { ("w\0x", "NUL"), ("w\uD800", "surrogate"), ("\uDC00w", "surrogate") })
        {
            AssertThrows<InvalidArgumentException>(fault, () => Model.Load(MlpPath + text));
            AssertThrows<InvalidArgumentException>(fault, () => _ = model.Weights[text]);
            AssertThrows<InvalidArgumentException>(fault, () => graph.Input(text, DType.Bool));
            AssertThrows<InvalidArgumentException>(
                fault, () => model.Forward(Pattern(1, 2), new() { WithRespectTo = [text] }));
        }
        Assert.AreEqual("größe🙂:0", graph.Input("größe🙂", DType.Bool).Name);
    }

    [Test]
    public static void FailuresHaveTheirOwnTypes()
    {
        using var model = Linear();
        AssertThrows<MissingFileException>("absent.onnx", () => Model.Load("absent.onnx"));
        Assert.Throws<InvalidModelException>(() => Model.FromBytes("not a model"u8));
        AssertThrows<UnknownNameException>("'v'", () => _ = model.Weights["v"]);
        AssertThrows<UnsupportedException>("ABI", () => Interop.Native.require_abi(Interop.Native.ABI_MAJOR + 1, 0));
        AssertThrows<InvalidArgumentException>(
            "learning_rate", () => _ = new Trainer(model, Loss.Log(), new Sgd(double.NaN)));
        AssertThrows<InvalidArgumentException>("power", () => Schedule.InversePower(1, double.PositiveInfinity));
        AssertThrows<InvalidArgumentException>("reduction", () => Loss.Log(new() { Reduction = (Reduction)7 }));
    }
}
