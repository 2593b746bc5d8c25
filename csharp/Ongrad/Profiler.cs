namespace Ongrad;

/// <summary>Times all that Ongrad computes in this process, until it is stopped or disposed.</summary>
/// <remarks>One records at a time.</remarks>
public sealed class Profiler : IDisposable
{
    private readonly NativeHandle _handle;

    private Profiler(NativeHandle handle) => _handle = handle;

    /// <summary>Records from now on.</summary>
    public static Profiler Start()
    {
        Native.profiler_start(out var handle);
        return new(handle);
    }

    /// <summary>What it has recorded stays.</summary>
    public void Stop() => Native.profiler_stop(_handle.Of(this));

    /// <summary>The slowest first.</summary>
    public IReadOnlyList<ProfileRow> GetRows()
    {
        Native.profiler_report(_handle.Of(this), out var json);
        return Take.Parsed<Report>(json).Rows;
    }

    /// <summary>Writes the first 200,000 kernel calls as JSON, for chrome://tracing or Perfetto.</summary>
    public void SaveTrace(string path) => Native.profiler_save_trace(_handle.Of(this), path);

    /// <summary>Stops it, and releases its record.</summary>
    public void Dispose() => _handle.Dispose();

    private readonly record struct Report(ProfileRow[] Rows);
}

/// <summary>The totals of one kind of kernel for one node, or for its gradient.</summary>
public sealed class ProfileRow
{
    /// <summary>Its name and operator.</summary>
    public string Node { get; init; } = "";
    /// <summary>Such as "matmul".</summary>
    public string Kernel { get; init; } = "";
    /// <summary>How often it ran.</summary>
    public long Calls { get; init; }
    /// <summary>The time of all calls.</summary>
    public double Seconds { get; init; }
    /// <summary>Two for each multiply-add of a product or a convolution, and one for each other operation.</summary>
    public double Flops { get; init; }
    /// <summary>The sizes of its operands.</summary>
    public double Bytes { get; init; }
    /// <summary>Billions of operations a second.</summary>
    public double Gflops { get; init; }
}
