using System.Collections;

namespace Ongrad;

/// <summary>One pass over a <see cref="DataLoader"/>. Each enumeration gives copies of the same batches.</summary>
public sealed class Epoch : IReadOnlyCollection<Batch>
{
    private readonly DataLoader _loader;

    internal Epoch(DataLoader loader, int number, int firstBatch) =>
        (_loader, Number, FirstBatch, Count) = (loader, number, firstBatch, loader.Count - firstBatch);

    /// <summary>Which epoch it is, from 0.</summary>
    public int Number { get; }

    /// <summary>The index of the batch that it starts at: 0, unless it goes on from a checkpoint.</summary>
    public int FirstBatch { get; }

    /// <summary>The number of batches from there on.</summary>
    public int Count { get; }

    /// <inheritdoc/>
    public IEnumerator<Batch> GetEnumerator() =>
        Enumerable.Range(FirstBatch, Count).Select(index => _loader.BatchAt(Number, index)).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
