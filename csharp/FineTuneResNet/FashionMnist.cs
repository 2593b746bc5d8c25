using System.IO.Compression;
using Ongrad;

namespace FineTuneResNet;

/// <summary>Fashion-MNIST's training images, as a model trained on ImageNet expects them.</summary>
internal sealed class FashionMnist(string folder)
{
    public const int Classes = 10;
    private const int StoredSide = 28, Side = 224, Channels = 3;
    private static readonly float[] Mean = [0.485f, 0.456f, 0.406f], Deviation = [0.229f, 0.224f, 0.225f];

    private readonly byte[] _pixels = Read(Path.Combine(folder, "train-images-idx3-ubyte.gz"), headerBytes: 16);
    private readonly byte[] _labels = Read(Path.Combine(folder, "train-labels-idx1-ubyte.gz"), headerBytes: 8);

    /// <summary>Enlarged, an image takes 600 kB, so each batch is made only when it is asked for.</summary>
    public IEnumerable<Batch> Batches(IEnumerable<int> rows, int batchSize) => rows.Chunk(batchSize).Select(BatchOf);

    private Batch BatchOf(int[] rows)
    {
        var images = new float[rows.Length, Channels, Side, Side];
        for (var image = 0; image < rows.Length; image++)
        {
            var stored = _pixels.AsSpan(rows[image] * StoredSide * StoredSide);
            for (var pixel = 0; pixel < Side * Side; pixel++)
            {
                var (y, x) = Math.DivRem(pixel, Side);
                var grey = Bilinear(stored, y, x) / byte.MaxValue;
                for (var channel = 0; channel < Channels; channel++)
                {
                    images[image, channel, y, x] = (grey - Mean[channel]) / Deviation[channel];
                }
            }
        }
        return new Batch(images, Array.ConvertAll(rows, row => (long)_labels[row]));
    }

    private static float Bilinear(ReadOnlySpan<byte> stored, int y, int x)
    {
        var ((top, down), (left, across)) = (StoredPosition(y), StoredPosition(x));
        var upper = stored[(top * StoredSide + left)..];
        var lower = upper[StoredSide..];
        return float.Lerp(float.Lerp(upper[0], upper[1], across), float.Lerp(lower[0], lower[1], across), down);
    }

    private static (int Before, float Fraction) StoredPosition(int enlarged)
    {
        var position = Math.Clamp((enlarged + 0.5f) * StoredSide / Side - 0.5f, 0, StoredSide - 1);
        var before = Math.Min((int)position, StoredSide - 2);
        return (before, position - before);
    }

    private static byte[] Read(string path, int headerBytes)
    {
        using var file = new GZipStream(File.OpenRead(path), CompressionMode.Decompress);
        using var bytes = new MemoryStream();
        file.ReadExactly(new byte[headerBytes]);
        file.CopyTo(bytes);
        return bytes.ToArray();
    }
}
