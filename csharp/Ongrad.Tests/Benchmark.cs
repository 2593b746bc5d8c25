using System.Diagnostics;
using System.Runtime.InteropServices;
using Ongrad.Interop;

namespace Ongrad.Tests;

/// <summary>
/// What the wrapper adds to a step. Rounds alternate, so that a drift in the machine's speed cancels.
/// </summary>
internal static partial class Benchmark
{
    private const int WarmRounds = 200, Rounds = 201, StepsInRound = 500;

    public static int Run()
    {
        Library.NumThreads = 1;
        using var model = Model.Load(MlpPath);
        using var trainer = new Trainer(model, Loss.CrossEntropy(), new Sgd(1e-4));
        Tensor x = Pattern(16, 5), labels = Labels(16);
        using var arguments = new Arguments();
        var batch = arguments.Batch(new(new() { ["x"] = x }, labels)).DangerousGetHandle();
        var handle = trainer.Handle.DangerousGetHandle();

        var rounds = Enumerable.Range(0, WarmRounds + Rounds).Select(_ => (
            Bare: Microseconds(() => Trace.Assert(BareStep(handle, batch, out var _) == 0)),
            Wrapped: Microseconds(() => trainer.Step(new() { ["x"] = x }, labels)))).ToArray()[WarmRounds..];
        var bare = Median(rounds.Select(round => round.Bare));
        var added = Median(rounds.Select(round => round.Wrapped - round.Bare));
        Console.WriteLine($"C# adds {added:F2} µs to a step of {bare:F2} µs");
        return 0;
    }

    private static double Median(IEnumerable<double> values) => values.Order().ElementAt(Rounds / 2);

    private static double Microseconds(Action step)
    {
        var start = Stopwatch.GetTimestamp();
        for (var count = 0; count < StepsInRound; count++) step();
        return Stopwatch.GetElapsedTime(start).TotalMicroseconds / StepsInRound;
    }

    [LibraryImport("libongrad.so.1", EntryPoint = "ongrad_trainer_step")]
    private static partial nint BareStep(nint trainer, nint batch, out double loss);
}
