namespace Ongrad.Tests;

public static class ModelTests
{
    [Test]
    public static void TheLibraryDescribesItself()
    {
        Assert.AreEqual(typeof(Library).Assembly.GetName().Version!.ToString(3), Library.Version);
        Assert.IsNotEmpty(Library.InstructionSet);
        var before = Library.NumThreads;
        Library.NumThreads = 3;
        Assert.AreEqual(3, Library.NumThreads);
        Library.NumThreads = before;
        var conv = Library.GetOperators().Single(schema => schema.Name == "Conv");
        Assert.AreEqual(new[] { false, false, true }, conv.Inputs.Select(input => input.IsOptional));
        CollectionAssert.Contains(conv.Outputs[0].DTypes, DType.Float32);
        var group = conv.Attributes.Single(attribute => attribute.Name == "group");
        Assert.AreEqual(("int", (object)1L), (group.TypeName, group.Default));
        Assert.IsTrue(conv is { HasGradient: true, IsBuildable: true, Until: null });
        Assert.AreEqual(11, Library.GetOperators().Single(schema => schema.Name == "Scatter").Until);
    }

    [Test]
    public static void AFileListsItsParts()
    {
        using var model = Model.Load(MlpPath);
        Assert.AreEqual(new[] { "x" }, model.InputNames);
        Assert.AreEqual(new[] { "logits" }, model.OutputNames);
        Assert.AreEqual(new[] { "0.weight", "0.bias", "2.weight", "2.bias" }, model.Weights.Keys);
        Assert.AreEqual(model.Weights.Keys, model.InitializerNames);
        Assert.AreEqual(new[] { 45, 9, 90, 10 }, model.Weights.Select(entry => entry.Value.Length));
        Assert.IsFalse(model.Weights.TryGetValue("x", out _));
        var first = model.Inspect().Weights[0];
        Assert.AreEqual(("0.weight", DType.Float32), (first.Name, first.DType));
        Assert.AreEqual(new[] { 9, 5 }, first.Shape);
        Assert.IsTrue(model.GetSignature().Inputs is [{ Name: "x", DType: DType.Float32, IsSequence: false }]);
    }

    [Test]
    public static void AssignedWeightsSurviveBytes()
    {
        using var model = Linear();
        model.Weights["w"] = new float[,] { { 10 }, { 100 } };
        using var copy = Model.FromBytes(model.ToBytes());
        AssertClose(copy.Run(new float[,] { { 1, 2 }, { 3, 4 } })["y"], 210, 430);
    }

    [Test]
    public static void PathsNeedNotBeAscii()
    {
        using var file = new TemporaryFile("🙂.onnx");
        using (var model = Linear()) model.Save(file.Path);
        Assert.IsTrue(File.Exists(file.Path));
        using var loaded = Model.Load(file.Path);
        AssertClose(loaded.Weights["w"], 1, 2);
    }

    [Test]
    public static void ATapeOutlivesItsModelAndItsInputs()
    {
        var model = Linear();
        var x = new float[,] { { 3, 4 } };
        using var tape = model.Forward(
            x, new() { WithRespectTo = ["w", "x"], Training = true, BatchNorm = BatchNormMode.Frozen });
        model.Dispose();
        Array.Clear(x);
        AssertClose(tape.Outputs["y"], 11);
        Assert.IsTrue(
            tape.GetSavedTensors().Any(saved => saved.DType == DType.Float32 && saved.AsSpan<float>() is [3, 4]));
        var gradients = tape.Backward(new() { ["y"] = new float[,] { { 2 } } });
        Assert.AreEqual(new[] { "w", "x" }, gradients.Keys);
        AssertClose(gradients["w"], 6, 8);
        AssertClose(gradients["x"], 2, 4);
    }

    [Test]
    public static void AnExportIsRepairedInCopies()
    {
        using var graph = new Graph();
        var x = graph.Input("x", DType.Float32, [1, 2]);
        var bias = graph.Variable("bias", Floats(0, 0));
        var y = (x * graph.Variable("a", Floats(2, 3)) + bias) * graph.Variable("b", Floats(2, 3)) + bias;
        using var model = graph.ToModel([x], [y], new() { OutputNames = ["y"] });
        using Model freed = model.WithFreeBatch(), split = model.WithSplitWeights(), tied = model.WithTiedWeights(["b"]);
        Assert.AreEqual(new long?[] { null, 2 }, freed.GetSignature().Inputs[0].Shape);
        AssertClose(freed.Run(new float[,] { { 1, 1 }, { 2, 2 } })["y"], 4, 9, 8, 18);
        Assert.AreEqual(new[] { "bias", "a", "b", "bias_1" }, split.Weights.Keys);
        Assert.AreEqual(new[] { "bias", "a" }, tied.Weights.Keys);
    }

    [Test]
    public static void AnExampleGivesAnEditTheSizesOfFreeAxes()
    {
        using var graph = new Graph();
        var x = graph.Input("x", DType.Float32, [null, null]);
        var y = Ops.MatMul(x * x, graph.Variable("w", new float[37, 1]));
        using var model = graph.ToModel([x], [y], new() { OutputNames = ["y"] });
        Assert.IsTrue(model.GetSignature().Inputs is [{ DimensionNames.Count: 2, KeyDType: null, TakesNaN: false }]);
        Assert.Catch<OngradException>(() => model.SetExample(new float[1, 2]));
        model.SetExample(new float[1, 37]);
        using var edited = model.WithHead(3);
        Assert.AreEqual(3, edited.Run(new float[1, 37])["y"].Length);
    }

    [Test]
    public static void AClassifierGivesItsClassNames()
    {
        using var model = Model.Load(Path.Combine(AppContext.BaseDirectory, "classifier.onnx"));
        Assert.AreEqual(new[] { "low", "高" }, model.GetClasses()!.ToStrings());
        using var tape = model.Forward(new float[,] { { 9 }, { -9 } });
        Assert.AreEqual(new[] { "高", "low" }, tape.Outputs["label"].ToStrings());
        var equal = Graph.RunOp("Equal", [new[] { "a", "b" }, new[] { "b" }])[0];
        Assert.AreEqual(new[] { false, true }, equal.ToArray<bool>());
    }

    [Test]
    public static void ACopyListsNewClassesAndSavesThem()
    {
        using var mlp = Model.Load(MlpPath);
        using var model = mlp.WithHead(2);
        using Model named = model.WithClasses(new[] { "cat", "犬" }), numbered = model.WithClasses(new[] { 7, -3 });
        using var saved = Model.FromBytes(named.ToBytes());
        Assert.AreEqual(new[] { "cat", "犬" }, saved.GetClasses()!.ToStrings());
        Assert.AreEqual(new[] { 7L, -3 }, numbered.GetClasses()!.ToArray<long>());
        Assert.IsNull(model.GetClasses());
        AssertThrows<InvalidArgumentException>("3", () => model.WithClasses(new[] { "a", "b", "c" }));
    }

    [Test]
    public static void MetadataIsSavedAndAnEmptyValueRemovesItsKey()
    {
        using var model = Linear();
        (string, string)[] writes = [("author", "first"), ("note", "x"), ("author", "\"模型\"\n"), ("note", "")];
        foreach (var (key, value) in writes) model.SetMetadata(key, value);
        using var saved = Model.FromBytes(model.ToBytes());
        Assert.AreEqual("\"模型\"\n", saved.GetMetadata()["author"]);
        Assert.IsFalse(saved.GetMetadata().ContainsKey("note"));
        Assert.Throws<ArgumentNullException>(() => model.SetMetadata("note", null!));
    }

    [Test]
    public static void TensorsPastALimitAreSavedBesideTheFile()
    {
        var folder = Directory.CreateTempSubdirectory();
        var path = Path.Combine(folder.FullName, "model.onnx");
        using var model = Model.Load(MlpPath);
        model.Save(path, new() { ExternalDataAbove = 0 });
        using var saved = Model.Load(path);
        Assert.IsTrue(File.Exists(path + ".data"));
        Assert.AreEqual(model.ToBytes(), saved.ToBytes());
        folder.Delete(recursive: true);
    }
}
