namespace Ongrad.Tests;

/// <summary>The loader's options for uint8 images.</summary>
public static class ImageTests
{
    [Test]
    public static void BytesAreNormalizedByChannelInEitherLayout()
    {
        var twoPixels = new byte[,,,] { { { { 10, 20, 30 } }, { { 40, 50, 60 } } } };
        Tensor Normalized(ImageLayout? layout) =>
            FirstBatch(twoPixels, new() { Scale = 0.5, Mean = [1, 2, 3], Std = [1, 2, 4], Layout = layout });
        var (last, first) = (Normalized(ImageLayout.ChannelsLast), Normalized(null));
        Assert.AreEqual(("Float32[1, 2, 1, 3]", "Float32[1, 3, 2, 1]"), ($"{last}", $"{first}"));
        AssertClose(last, 4, 4, 3, 19, 11.5f, 6.75f);
        AssertClose(first, 4, 19, 4, 11.5f, 3, 6.75f);
        AssertThrows<InvalidArgumentException>("mean", () => FirstBatch(twoPixels, new() { Mean = [1, 2] }));
    }

    [Test]
    public static void ImagesAreFlippedShiftedAndCropped()
    {
        Assert.AreEqual(new[] { (1f, 2f), (2f, 1f) }, RowEnds([1, 2], new() { Scale = 1, Flip = true }));
        Assert.AreEqual(new[] { (1f, 2f), (1f, 3f), (2f, 3f) }, RowEnds([1, 2, 3], new() { Scale = 1, Shift = 1 }));
        // A part of a ramp is a ramp with a smaller rise.
        var cropped = RowEnds([0, 80, 160, 240], new() { Scale = 1, Crop = 0.25 });
        Assert.That(cropped.Min(ends => ends.Right - ends.Left), Is.InRange(80f, 200f));
    }

    private static Tensor FirstBatch(Tensor images, DataLoaderOptions options)
    {
        using var loader = new DataLoader(images, options: options);
        return loader.First().Inputs[""];
    }

    /// <summary>The values that the top corners take in 64 square images, whose rows all start as this one.</summary>
    private static (float Left, float Right)[] RowEnds(byte[] row, DataLoaderOptions options)
    {
        var pixels = Enumerable.Repeat(row, 64 * row.Length).SelectMany(each => each).ToArray();
        var images = FirstBatch(Tensor.From(pixels, [64, row.Length, row.Length]), options).ToArray<float>();
        return [.. images.Chunk(row.Length * row.Length).Select(x => (x[0], x[row.Length - 1])).Distinct().Order()];
    }
}
