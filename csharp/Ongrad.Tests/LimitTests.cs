namespace Ongrad.Tests;

public static class LimitTests
{
    [Test]
    public static void ALimitRefusesAModel()
    {
        var usual = Library.GetLimit(Limit.Nodes);
        Library.SetLimit(Limit.Nodes, 2);
        try
        {
            AssertThrows<InvalidModelException>("the limit 'nodes' of 2", () => Model.Load(MlpPath));
        }
        finally
        {
            Library.SetLimit(Limit.Nodes, usual);
        }
        AssertThrows<InvalidArgumentException>("no limit 9", () => Library.GetLimit((Limit)9));
    }

    [Test]
    public static void BytesNeedAFolderForTheirExternalData()
    {
        using var file = new TemporaryFile("model.onnx");
        using var model = Model.Load(MlpPath);
        model.Save(file.Path, new() { ExternalDataAbove = 0 });
        var bytes = File.ReadAllBytes(file.Path);
        AssertThrows<InvalidModelException>("given a folder", () => Model.FromBytes(bytes));
        using var loaded = Model.FromBytes(bytes, Path.GetDirectoryName(file.Path));
        Assert.AreEqual(model.ToBytes(), loaded.ToBytes());
    }
}
