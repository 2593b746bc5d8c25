namespace Ongrad;

/// <summary>A learning rate that changes with time. For an optimizer, time counts updates from 0.</summary>
public sealed class Schedule
{
    private Schedule(string kind, double rate, ScheduleOptions? options, params (string, object?)[] required)
    {
        Options =
        [
            ("kind", kind),
            ("learning_rate", rate),
            ("warmup_steps", options?.WarmupSteps),
            .. required,
            .. options?.OwnEntries ?? [],
        ];
        RateAt(0); // so that the core refuses bad numbers here
    }

    internal (string, object?)[] Options { get; }

    /// <summary>Always the same.</summary>
    public static Schedule Constant(double learningRate, ScheduleOptions? options = null) =>
        new("constant", learningRate, options);

    /// <summary>Falls along half a cosine until totalSteps, which includes the warm-up.</summary>
    public static Schedule Cosine(double learningRate, long totalSteps, DecayScheduleOptions? options = null) =>
        new("cosine", learningRate, options, ("total_steps", totalSteps));

    /// <summary>Falls evenly until totalSteps, which includes the warm-up.</summary>
    public static Schedule Linear(double learningRate, long totalSteps, DecayScheduleOptions? options = null) =>
        new("linear", learningRate, options, ("total_steps", totalSteps));

    /// <summary>learningRate * factor^floor(time / every)</summary>
    public static Schedule Step(double learningRate, long every, StepScheduleOptions? options = null) =>
        new("step", learningRate, options, ("every", every));

    /// <summary>learningRate / (time + 1)^power</summary>
    public static Schedule InversePower(double learningRate, double power, ScheduleOptions? options = null) =>
        new("inverse_power", learningRate, options, ("power", power));

    /// <summary>learningRate * halfLife / (halfLife + time)</summary>
    public static Schedule InverseTime(double learningRate, double halfLife, ScheduleOptions? options = null) =>
        new("inverse_time", learningRate, options, ("half_life", halfLife));

    /// <summary>The rate at that time.</summary>
    public double RateAt(long time)
    {
        Native.schedule_rate(Json.Options(Options), time, out var rate);
        return rate;
    }
}

/// <summary>The options that every schedule has.</summary>
public class ScheduleOptions
{
    /// <summary>The rate rises evenly over these steps, and then the schedule's time starts. 0 by default.</summary>
    public long? WarmupSteps { get; init; }

    /// <summary>Virtual, so that the core sees and refuses the options of another schedule.</summary>
    internal virtual (string, object?)[] OwnEntries => [];
}

/// <summary>The options of <see cref="Schedule.Cosine"/> and <see cref="Schedule.Linear"/>.</summary>
public sealed class DecayScheduleOptions : ScheduleOptions
{
    /// <summary>Where the rate ends and stays, 0 by default.</summary>
    public double? FinalRate { get; init; }

    internal override (string, object?)[] OwnEntries => [("final_rate", FinalRate)];
}

/// <summary>The options of <see cref="Schedule.Step"/>.</summary>
public sealed class StepScheduleOptions : ScheduleOptions
{
    /// <summary>0.1 by default.</summary>
    public double? Factor { get; init; }

    internal override (string, object?)[] OwnEntries => [("factor", Factor)];
}
