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
