using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Ongrad.Interop;

/// <summary>Carries progress out of a native fit. An exception must not cross that, so it waits here.</summary>
internal sealed class StepCallback : IDisposable
{
    private readonly IProgress<TrainingProgress>? _progress;
    private readonly CancellationToken _cancellation;
    private GCHandle _self;
    private ExceptionDispatchInfo? _failure;

    public StepCallback(IProgress<TrainingProgress>? progress, CancellationToken cancellation) =>
        (_progress, _cancellation, _self) = (progress, cancellation, GCHandle.Alloc(this));

    public nint User => GCHandle.ToIntPtr(_self);

    [UnmanagedCallersOnly]
    public static int Call(nint user, long epoch, long step, long totalSteps, double loss)
    {
        var callback = (StepCallback)GCHandle.FromIntPtr(user).Target!;
        try
        {
            callback._progress?.Report(new() { Epoch = epoch, Step = step, TotalSteps = totalSteps, Loss = loss });
            callback._cancellation.ThrowIfCancellationRequested();
            return 0;
        }
        catch (Exception failure)
        {
            callback._failure = ExceptionDispatchInfo.Capture(failure);
            return 1;
        }
    }

    public void Rethrow() => _failure?.Throw();

    public void Dispose() => _self.Free();
}
