namespace Ongrad;

/// <summary>The ranks of a data-parallel job, for a trainer, a loader or an optimizer.</summary>
/// <remarks>Every rank runs the same program, and must make the calls that involve it in the same order.</remarks>
public sealed class Communicator : IDisposable
{
    private readonly NativeHandle _handle;

    private Communicator(NativeHandle handle)
    {
        Native.communicator_rank(handle, out var rank);
        Native.communicator_size(handle, out var size);
        (_handle, Rank, Size) = (handle, (int)rank, (int)size);
    }

    /// <summary>From 0.</summary>
    public int Rank { get; }

    /// <summary>How many ranks there are.</summary>
    public int Size { get; }

    internal NativeHandle Handle => _handle.Of(this);

    /// <summary>All the ranks that mpirun or srun has started. It starts MPI unless the process has.</summary>
    /// <param name="plugin">Its path. By default, ONGRAD_MPI_PLUGIN or the one for the launcher.</param>
    public static Communicator Init(string? plugin = null)
    {
        Native.distributed_init(Json.Options(("plugin", plugin)), out var handle);
        return new(handle);
    }

    /// <summary>Over an engine of the caller's own.</summary>
    public static Communicator FromEngine(ICommunicationEngine engine, int rank, int size) =>
        new(HostEngine.Register(Require.NotNull(engine), rank, size));

    /// <summary>Of each rank's floats. Every rank must call it, so it also waits for them.</summary>
    public Tensor Sum(Tensor tensor)
    {
        using var arguments = new Arguments();
        Native.communicator_sum(Handle, arguments.Borrow(Require.NotNull(tensor)), out var total);
        return Take.Tensor(total);
    }

    /// <summary>In place of a step that this rank cannot begin. It throws, as that step does on the other ranks.</summary>
    public void Fail(string message) => Native.communicator_fail(Handle, message);

    /// <summary>Trainers, loaders and optimizers that have it go on working.</summary>
    public void Dispose() => _handle.Dispose();
}

/// <summary>What moves bytes between the ranks, in place of MPI. Each method waits for the other ranks.</summary>
public interface ICommunicationEngine
{
    /// <summary>Overwrites the numbers with their sums over the ranks, the same bits on each.</summary>
    void AllReduce(Span<float> numbers);

    /// <inheritdoc cref="AllReduce(Span{float})"/>
    void AllReduce(Span<double> numbers);

    /// <summary>Fills the second span with the bytes of each rank in turn.</summary>
    void AllGather(ReadOnlySpan<byte> own, Span<byte> all);

    /// <summary>Overwrites the bytes with those of rank 0.</summary>
    void Broadcast(Span<byte> bytes);
}
