namespace Ongrad.Tests;

internal static class Support
{
    /// <summary>The tensor of mlp.onnx that its last layer reads.</summary>
    public const string MlpHidden = "/1/Relu_output_0";

    public static string MlpPath => Path.Combine(AppContext.BaseDirectory, "mlp.onnx");

    /// <summary>Numbers from -1 to 1 that are easy to make in any language.</summary>
    public static Tensor Pattern(params long[] shape)
    {
        var positions = Enumerable.Range(0, (int)shape.Aggregate((a, b) => a * b));
        return Tensor.From(positions.Select(at => (at * 37 % 101 - 50) / 50f).ToArray(), shape);
    }

    public static long[] Labels(int rows) => [.. Enumerable.Range(0, rows).Select(row => row * 7L % 10)];

    public static float[] Floats(params float[] values) => values;

    /// <summary>y = x w, where x is [batch, 2] and w starts as [[1], [2]].</summary>
    public static Model Linear()
    {
        using var graph = new Graph();
        var x = graph.Input("x", DType.Float32, [null, 2]);
        var y = Ops.MatMul(x, graph.Variable("w", new float[,] { { 1 }, { 2 } }));
        return graph.ToModel([x], [y], new() { OutputNames = ["y"] });
    }

    public static void AssertClose(Tensor actual, params float[] expected) =>
        Assert.That(actual.ToArray<float>(), Is.EqualTo(expected).Within(1e-5f));

    public static void AssertThrows<T>(string fragment, TestDelegate action) where T : Exception =>
        StringAssert.Contains(fragment, Assert.Throws<T>(action).Message);

    public static void Collect()
    {
        GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
        GC.WaitForPendingFinalizers();
    }
}

/// <summary>A path in a new folder whose name is not ASCII.</summary>
internal sealed class TemporaryFile(string name) : IDisposable
{
    private readonly DirectoryInfo _root = Directory.CreateTempSubdirectory();

    public string Path => System.IO.Path.Combine(_root.CreateSubdirectory("prüfung 模型").FullName, name);

    public void Dispose() => _root.Delete(recursive: true);
}

/// <summary>Unlike Progress, it reports at once and on the same thread.</summary>
internal sealed class Reporter(Action<TrainingProgress> report) : IProgress<TrainingProgress>
{
    public void Report(TrainingProgress value) => report(value);
}
