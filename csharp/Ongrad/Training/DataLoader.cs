using System.Collections;

namespace Ongrad;

/// <summary>Cuts tensors into batches along their first axis. Each enumeration is the next epoch.</summary>
/// <remarks>It reads the caller's memory, which stays pinned until the loader is disposed.</remarks>
public sealed class DataLoader : IReadOnlyCollection<Batch>, IDisposable
{
    private readonly NativeHandle _handle;
    private readonly int? _lengthCount; // Rows of different lengths lie end to end, so no axis counts them.

    /// <summary>An epoch has each row once, and its last batch may be short. A batch has 64 rows by default.</summary>
    public DataLoader(TensorMap inputs, Tensor? target = null, int? batchSize = null, DataLoaderOptions? options = null)
    {
        var json = Json.Options([("batch_size", batchSize), .. options?.Entries ?? []]);
        _lengthCount = options?.Lengths is { Count: > 0 } lengths ? lengths.Count : null;
        Data = new Batch(new TensorMap(Require.NotNull(inputs)), target)
        {
            TargetInputs = options?.TargetInputs is { } second ? new TensorMap(second) : null,
            SampleWeights = options?.SampleWeights,
        };
        using var arguments = new Arguments();
        Native.loader_create(arguments.Batch(Data), json, out _handle);
        arguments.LeavePinsTo(_handle);
        if (options?.Communicator is { } ranks) Native.loader_set_communicator(_handle, ranks.Handle);
    }

    /// <summary>All the rows, over the memory that the loader reads.</summary>
    public Batch Data { get; }

    /// <summary>The number of rows in a whole epoch.</summary>
    public long RowCount =>
        _lengthCount ?? Data.Inputs.Values.Append(Data.Target).First(data => data?.Shape.Length > 0)!.Shape[0];

    /// <summary>The number of batches in a whole epoch.</summary>
    public int Count
    {
        get
        {
            Native.loader_batch_count(Handle, out var count);
            return (int)count;
        }
    }

    internal NativeHandle Handle => _handle.Of(this);

    /// <summary>The first epoch that nothing has begun.</summary>
    /// <remarks>After <see cref="Trainer.LoadCheckpoint"/>, it is the rest of the one that was under way.</remarks>
    public Epoch NextEpoch()
    {
        Native.loader_next_epoch(Handle, out var number, out var firstBatch);
        return new(this, checked((int)number), (int)firstBatch);
    }

    /// <summary>Any epoch, counted from 0. It does not change which is next.</summary>
    public Epoch GetEpoch(int number) => number >= 0
        ? new(this, number, firstBatch: 0)
        : throw new InvalidArgumentException($"the epoch is {number}; expected 0 or more");

    /// <summary>Over the batches of <see cref="NextEpoch"/>.</summary>
    public IEnumerator<Batch> GetEnumerator() => NextEpoch().GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>Releases the loader, and unpins its data.</summary>
    public void Dispose() => _handle.Dispose();

    internal Batch BatchAt(int epoch, int index)
    {
        Native.loader_batch(Handle, epoch, index, out var batch);
        using (batch)
        {
            Native.batch_inputs(batch, out var inputs);
            Native.batch_target(batch, out var target);
            Native.batch_target_inputs(batch, out var targetInputs);
            Native.batch_sample_weights(batch, out var weights);
            return new(Take.Map(inputs), Take.TensorOrNull(target))
            {
                TargetInputs = Take.Map(targetInputs) is { Count: > 0 } second ? second : null,
                SampleWeights = Take.TensorOrNull(weights),
            };
        }
    }
}

public sealed partial class DataLoaderOptions
{
    /// <inheritdoc cref="Batch.TargetInputs"/>
    public TensorMap? TargetInputs { get; init; }
    /// <inheritdoc cref="Batch.SampleWeights"/>
    public Tensor? SampleWeights { get; init; }
    /// <summary>It then gives this rank's part of each batch, so the batch size is that of the joint batch.</summary>
    public Communicator? Communicator { get; init; }
}
