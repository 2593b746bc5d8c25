using System.Buffers;

namespace Ongrad.Interop;

/// <summary>Drives the core's fit, and answers what it asks for.</summary>
internal sealed class NativeFit : IDisposable
{
    private readonly Arguments _held = new();
    private readonly BatchSource? _training, _validation;
    private readonly NativeHandle _handle;
    private readonly Dictionary<string, ArrayBufferWriter<double>> _curves = [];
    private BatchSource? _asked;

    public NativeFit(NativeHandle trainer, BatchSource? training, BatchSource? validation, string options)
    {
        (_training, _validation) = (training, validation);
        try
        {
            Native.fit_create(
                trainer, _held.Hold(training?.Loader?.Handle), _held.Hold(validation?.Loader?.Handle), options,
                out _handle);
        }
        catch
        {
            _held.Dispose();
            throw;
        }
    }

    /// <summary>Whether the core has refused a batch, as opposed to the caller's code having thrown.</summary>
    public bool HasFailed { get; private set; }

    /// <summary>Goes at most one batch further, and gives the event.</summary>
    public int Advance(CancellationToken cancellation)
    {
        cancellation.ThrowIfCancellationRequested();
        var batch = NextBatch();
        cancellation.ThrowIfCancellationRequested(); // An iterator that saw the token may have cut its epoch short.
        using var arguments = new Arguments();
        HasFailed = true; // unless the call returns
        Native.fit_advance(_handle, arguments.Batch(batch), out var happened);
        HasFailed = false;
        _asked = happened switch
        {
            Native.FIT_NEEDS_TRAINING_BATCH => _training,
            Native.FIT_NEEDS_VALIDATION_BATCH => _validation,
            _ => null,
        };
        return happened;
    }

    private Batch? NextBatch()
    {
        try
        {
            return _asked?.Next(GetProgress().Epoch);
        }
        catch (Exception error) when (error is not OperationCanceledException)
        {
            // Any other ranks would wait for this one's batch.
            Native.fit_fail(_handle, Text.Repaired(error.Message));
            throw;
        }
    }

    public void Stop() => Native.fit_stop(_handle);

    public void Cancel() => Native.fit_cancel(_handle);

    public TrainingProgress GetProgress()
    {
        Native.fit_progress(_handle, out var epoch, out var step, out var totalSteps, out var loss);
        return new((int)epoch, step, totalSteps, loss);
    }

    public History GetHistory()
    {
        Native.fit_history(_handle, out var json);
        return new(Take.Parsed(json), []);
    }

    /// <summary>It reads only what is new, so an epoch costs no more for those before it.</summary>
    public History GetHistoryAfterEpoch()
    {
        Native.fit_new_history(_handle, out var json);
        return new(Take.Parsed(json), _curves);
    }

    public void Dispose()
    {
        _handle.Dispose(); // before the loaders' memory is unpinned
        _held.Dispose();
        _training?.EndPass();
        _validation?.EndPass();
    }
}
