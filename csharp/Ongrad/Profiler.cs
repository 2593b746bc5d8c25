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
        return Take.Parsed(json)["rows"].List(row => new ProfileRow(row));
    }

    /// <summary>Writes the first 200,000 kernel calls as JSON, for chrome://tracing or Perfetto.</summary>
    public void SaveTrace(string path) => Native.profiler_save_trace(_handle.Of(this), path);

    /// <summary>Stops it, and releases its record.</summary>
    public void Dispose() => _handle.Dispose();
}

/// <summary>The totals of one kind of kernel for one node, or for its gradient.</summary>
public sealed class ProfileRow
{
    internal ProfileRow(Answer json)
    {
        Node = json["node"].Text;
        Kernel = json["kernel"].Text;
        Calls = json["calls"].Integer;
        Seconds = json["seconds"].Number;
        Flops = json["flops"].Number;
        Bytes = json["bytes"].Number;
        Gflops = json["gflops"].Number;
    }

    /// <summary>Its name and operator.</summary>
    public string Node { get; }
    /// <summary>Such as "matmul".</summary>
    public string Kernel { get; }
    /// <summary>How often it ran.</summary>
    public long Calls { get; }
    /// <summary>The time of all calls.</summary>
    public double Seconds { get; }
    /// <summary>Two for each multiply-add of a product or a convolution, and one for each other operation.</summary>
    public double Flops { get; }
    /// <summary>The sizes of its operands.</summary>
    public double Bytes { get; }
    /// <summary>Billions of operations a second.</summary>
    public double Gflops { get; }
}
