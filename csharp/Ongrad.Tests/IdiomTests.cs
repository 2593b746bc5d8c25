using System.IO.Compression;

namespace Ongrad.Tests;

/// <summary>The short forms that a C# programmer would try first.</summary>
public static class IdiomTests
{
    [Test]
    public static void ShapesAndAxesAreCollectionExpressions()
    {
        using var g = new Graph();
        var images = g.Input("images", DType.Float32, [2, 28, 28]);
        Assert.AreEqual(new long?[] { 2, 784 }, Ops.Reshape(images, [-1, 784]).Reshaped.Shape);
        var x = g.Constant(new float[,] { { 1, 3 }, { 5, 9 } });
        Assert.AreEqual("Float32[2, 1]", $"{g.Run(Ops.ReduceMean(x, [1]))}");
        var means = g.Run(Ops.ReduceMean(x, [1], new() { Keepdims = false }));
        Assert.AreEqual("Float32[2]", $"{means}");
        AssertClose(means, 2, 7);
        AssertClose(g.Run(Ops.Slice(x, [1, 1], Ops.Shape(x))), 9);
        AssertClose(g.Run(Ops.Gather(x, 1)), 5, 9);
        Assert.AreEqual(new ReduceMeanAttributes { Keepdims = 1 }.Keepdims, (Flag)true);
    }

    [Test]
    public static void NumbersAreTensorsAndAnInstIsARate()
    {
        using var g = new Graph();
        var (w, step, rate) = (g.Variable("w", 4f), g.Variable("step", 0L), g.Input("rate", DType.Float32, []));
        var loss = Ops.Mul(w, w);
        var train = new Sgd(Ops.Mul(rate, rate)).Minimize(loss, step);
        var results = g.Run([train, loss], new() { [rate] = 0.5f });
        Assert.AreEqual((0L, 16f), (results[0].Length, results[1].ToScalar<float>()));
        Assert.AreEqual((2f, 1L), (w.Value.ToScalar<float>(), step.Value.ToScalar<long>()));
    }

    [Test]
    public static void ATensorIsIndexedWithNoCopy()
    {
        var numbers = new float[,] { { 0, 1 }, { 2, 3 }, { 4, 5 } };
        using var model = Linear();
        foreach (var tensor in new[] { numbers, Tensor.From(numbers.Cast<float>().ToArray().AsMemory(), [3, 2]) })
        {
            AssertClose(tensor[1], 2, 3);
            AssertClose(tensor[1, 1], 3);
            Assert.AreEqual((4f, 5f), (tensor.At<float>(^1, 0), tensor[1..].At<float>(1, 1)));
            Assert.AreEqual("Float32[0, 2]", $"{tensor[3..]}");
            AssertClose(model.Run(tensor[1..])["y"], 8, 14);
            AssertThrows<InvalidArgumentException>("axis 1", () => _ = tensor[0, 2]);
            AssertThrows<InvalidArgumentException>("too many", () => _ = tensor[0, 0, 0]);
            AssertThrows<InvalidArgumentException>("2..4", () => _ = tensor[2..4]);
            AssertThrows<InvalidArgumentException>("2 indices", () => tensor.At<float>(0));
        }
        var row = Tensor.From(numbers)[2];
        numbers[2, 0] = 7;
        AssertClose(row, 7, 5);
        Assert.AreEqual(new[] { "b" }, Tensor.From(new[] { "a", "b", "c" })[1..2].ToStrings());
    }

    [Test]
    public static void ModelsAndWeightsGoThroughStreamsThatCannotSeek()
    {
        static GZipStream Piped(Action<Stream> write)
        {
            var bytes = new MemoryStream();
            using (var packer = new GZipStream(bytes, CompressionMode.Compress, leaveOpen: true)) write(packer);
            bytes.Position = 0;
            return new(bytes, CompressionMode.Decompress);
        }
        using var model = Linear();
        using var loaded = Model.Load(Piped(model.Save));
        using var awaited = Model.LoadAsync(Piped(stream => model.SaveAsync(stream).Wait())).Result;
        AssertClose(awaited.Weights["w"], 1, 2);
        model.Weights["w"] = new float[,] { { 5 }, { 6 } };
        Assert.AreEqual(new[] { "w" }, loaded.LoadWeights(Piped(stream => model.SaveWeights(stream))));
        AssertClose(loaded.Weights["w"], 5, 6);
        Assert.Throws<InvalidModelException>(() => Model.Load(new MemoryStream([1, 2, 3])));
    }
}
