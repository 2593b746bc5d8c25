namespace Ongrad;

// None of these closes the stream, and none needs one that can seek.
public sealed partial class Model
{
    /// <summary>Loads the rest of a stream. Only with a folder does it read external data.</summary>
    public static Model Load(Stream stream, string? folder = null)
    {
        using var bytes = new MemoryStream();
        Require.NotNull(stream).CopyTo(bytes);
        return FromBytes(bytes.GetBuffer().AsSpan(0, (int)bytes.Length), folder);
    }

    /// <inheritdoc cref="Load(Stream, string)"/>
    public static async Task<Model> LoadAsync(
        Stream stream, string? folder = null, CancellationToken cancellationToken = default)
    {
        using var bytes = new MemoryStream();
        await Require.NotNull(stream).CopyToAsync(bytes, cancellationToken).ConfigureAwait(false);
        return FromBytes(bytes.GetBuffer().AsSpan(0, (int)bytes.Length), folder);
    }

    /// <summary>Writes <see cref="ToBytes"/> to a stream, and leaves the stream open.</summary>
    public void Save(Stream stream) => Require.NotNull(stream).Write(ToBytes());

    /// <inheritdoc cref="Save(Stream)"/>
    public Task SaveAsync(Stream stream, CancellationToken cancellationToken = default) =>
        Require.NotNull(stream).WriteAsync(ToBytes(), cancellationToken).AsTask();

    /// <summary>Writes the weights to a stream as safetensors, by way of a temporary file.</summary>
    public void SaveWeights(Stream stream, SaveWeightsOptions? options = null) => WithTemporaryFile(path =>
    {
        SaveWeights(path, options);
        using var file = File.OpenRead(path);
        file.CopyTo(Require.NotNull(stream));
    });

    /// <summary>Reads safetensors from a stream, by way of a temporary file, and returns the names it set.</summary>
    public IReadOnlyList<string> LoadWeights(Stream stream, LoadWeightsOptions? options = null)
    {
        IReadOnlyList<string> loaded = [];
        WithTemporaryFile(path =>
        {
            using (var file = File.Create(path)) Require.NotNull(stream).CopyTo(file);
            loaded = LoadWeights(path, options);
        });
        return loaded;
    }

    private static void WithTemporaryFile(Action<string> use)
    {
        var folder = Directory.CreateTempSubdirectory("ongrad");
        try
        {
            use(Path.Combine(folder.FullName, "stream.safetensors"));
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }
}
