using System.Buffers;
using System.Runtime.InteropServices;

namespace Ongrad;

/// <summary>Where a fit is, after a step.</summary>
public sealed record TrainingProgress
{
    internal TrainingProgress(int epoch, long step, long totalSteps, double loss) =>
        (Epoch, Step, TotalSteps, Loss) = (epoch, step, totalSteps, loss);

    /// <summary>Counts from 0.</summary>
    public int Epoch { get; }
    /// <summary>The batches done so far, over all epochs.</summary>
    public long Step { get; }
    /// <summary>The batches of the whole fit, or 0 while that is not known.</summary>
    public long TotalSteps { get; }
    /// <summary>This step's loss, before its update.</summary>
    public double Loss { get; }
}

/// <summary>What a fit has measured, before it was resumed too.</summary>
public sealed class History
{
    /// <param name="json">The core's report.</param>
    /// <param name="earlier">By name, what came before the numbers in that. It gains them.</param>
    internal History(Answer json, Dictionary<string, ArrayBufferWriter<double>> earlier)
    {
        IReadOnlyList<double> Extended(string name, IReadOnlyList<double> added)
        {
            if (!earlier.TryGetValue(name, out var all)) earlier[name] = all = new();
            all.Write([.. added]);
            MemoryMarshal.TryGetArray(all.WrittenMemory, out var written); // Later writes leave this part alone.
            return written;
        }

        StepLosses = Extended("step_losses", json["step_losses"].Numbers);
        Curves = json["curves"].Map(curve => curve.Numbers)
            .ToDictionary(curve => curve.Key, curve => Extended(curve.Key, curve.Value));
        Losses = Curves["loss"];
        BestEpoch = (int?)json["best_epoch"].IntegerOrNull;
        StoppedEarly = json["stopped_early"].Flag;
        Cancelled = json["cancelled"].Flag;
        UnreachedWeights = json["unreached_weights"].Texts;
    }

    /// <summary>Each epoch's mean over its rows.</summary>
    public IReadOnlyList<double> Losses { get; }
    /// <summary>Each step's loss.</summary>
    public IReadOnlyList<double> StepLosses { get; }
    /// <summary>
    /// For each epoch: "loss" and each <see cref="Metric"/>, the same with "validation_" before them, and
    /// "learning_rate".
    /// </summary>
    public IReadOnlyDictionary<string, IReadOnlyList<double>> Curves { get; }
    /// <summary>By <see cref="FitOptions.Monitor"/>, from 0. Null until an epoch has ended.</summary>
    public int? BestEpoch { get; }
    /// <summary>Whether <see cref="FitOptions.Patience"/> ran out.</summary>
    public bool StoppedEarly { get; }
    /// <summary>Whether a token, or an exception from a callback, cancelled the fit.</summary>
    public bool Cancelled { get; }
    /// <summary>The weights that were to train, but that the loss did not reach.</summary>
    public IReadOnlyList<string> UnreachedWeights { get; }
}
