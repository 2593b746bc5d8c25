namespace Ongrad.Interop;

/// <summary>The batches of a fit: a loader, which the core reads itself, or the caller's own.</summary>
internal sealed class BatchSource(Func<int, IEnumerable<Batch>> batchesOfEpoch)
{
    private IEnumerator<Batch>? _pass;

    public BatchSource(IEnumerable<Batch> batches) : this(_ => batches) =>
        (Loader, KnownCount) = (batches as DataLoader, (batches as IReadOnlyCollection<Batch>)?.Count);

    public DataLoader? Loader { get; }

    public int? KnownCount { get; }

    /// <summary>Null ends a pass, and the call after that begins another.</summary>
    public Batch? Next(int epoch)
    {
        var batches = _pass ??= Require.NotNull(batchesOfEpoch(epoch)).GetEnumerator();
        if (batches.MoveNext()) return Require.NotNull(batches.Current);
        EndPass();
        return null;
    }

    public void EndPass() => Interlocked.Exchange(ref _pass, null)?.Dispose();
}
