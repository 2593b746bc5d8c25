namespace Ongrad.Tests;

public static class ProfilerTests
{
    [Test]
    public static void ItCountsWhatRunsUntilItStops()
    {
        using var model = Linear();
        using var profiler = Profiler.Start();
        Assert.That(() => Profiler.Start(), Throws.Exception.Message.Contains("another profiler"));
        model.Run(Pattern(7, 2));
        profiler.Stop();
        model.Run(Pattern(7, 2));
        var product = profiler.GetRows().Single(row => row.Kernel == "matmul");
        Assert.AreEqual((1L, 2.0 * 7 * 2, 4.0 * (14 + 2 + 7)), (product.Calls, product.Flops, product.Bytes));
        Assert.Greater(product.Seconds, 0);
        using var trace = new TemporaryFile("trace.json");
        profiler.SaveTrace(trace.Path);
        StringAssert.Contains("MatMul", File.ReadAllText(trace.Path));
    }
}
