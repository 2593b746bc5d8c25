namespace Ongrad.Tests;

/// <summary>What onnxcustom's and mlprodict's users look up.</summary>
public static class PortedNameTests
{
    [Test]
    public static void OnlyAMomentumNeedsAVelocity() => Assert.AreEqual(
        (false, true), (new VelocitySgd(0.1).NeedsGrad, new VelocitySgd(0.1) { Momentum = 0.9 }.NeedsGrad));

    [Test]
    public static void ALoaderShowsItsData()
    {
        var (x, y) = (new float[5, 2], Floats(1, 2, 3, 4, 5));
        using var loader = new DataLoader(x, y, batchSize: 2, new() { SampleWeights = y });
        x[4, 1] = 7;
        Assert.AreEqual((5L, 3, 7f), (loader.RowCount, loader.Count, loader.Data.Inputs[""].At<float>(4, 1)));
        AssertClose(loader.Data.Target!, y);
        AssertClose(loader.Data.SampleWeights!, y);
        using var texts = new DataLoader(new long[9], options: new() { Lengths = [4, 2, 3] });
        Assert.AreEqual(3, texts.RowCount);
    }

    [Test]
    public static void AnOperationListsItsAttributes()
    {
        using var graph = new Graph();
        var x = graph.Input("x", DType.Float32, [1, 1, 4]);
        var pool = Ops.MaxPool(x, [2], new() { CeilMode = true, AutoPad = "NOTSET" }).Op;
        CollectionAssert.AreEquivalent(new[] { "ceil_mode", "kernel_shape" }, pool.GetModifiedAttributes().Keys);
        var values = pool.GetAttributeValues();
        Assert.AreEqual(
            new object?[] { 1L, new[] { 2L }, "NOTSET", 0L, null },
            new[] { "ceil_mode", "kernel_shape", "auto_pad", "storage_order", "strides" }.Select(name => values[name]));
        Assert.AreEqual("kernel_shape", pool.Schema!.MandatoryAttributes.Single().Name);
        Assert.AreEqual(values.Count - 1, pool.Schema.OptionalAttributes.Count);
        var clip = Ops.Clip(x).Op.Schema!;
        Assert.AreEqual("input", clip.MandatoryInputs.Single().Name);
        Assert.AreEqual(new[] { "min", "max" }, clip.OptionalInputs.Select(input => input.Name));
        Assert.IsEmpty(Ops.LeakyRelu(x, new() { Alpha = 0.01f }).Op.GetModifiedAttributes());
        Assert.IsEmpty(x.Operation.GetAttributeValues());
    }
}
