namespace Ongrad;

/// <summary>A learning rate that changes with time. In a <see cref="Trainer"/>, time counts updates from 0.</summary>
public sealed class Schedule
{
    private Schedule(string kind, double rate, ScheduleOptions? options, params (string, object?)[] own)
    {
        Options = [("kind", kind), ("learning_rate", rate), ("warmup_steps", options?.WarmupSteps), .. own];
        RateAt(0); // so that the core refuses bad numbers here
    }

    internal (string, object?)[] Options { get; }

    /// <summary>Always the same.</summary>
    public static Schedule Constant(double rate, ScheduleOptions? options = null) => new("constant", rate, options);

    /// <summary>Falls along half a cosine until totalSteps, which includes the warm-up.</summary>
    public static Schedule Cosine(double rate, long totalSteps, DecayScheduleOptions? options = null) =>
        new("cosine", rate, options, ("total_steps", totalSteps), ("final_rate", options?.FinalRate));

    /// <summary>Falls evenly until totalSteps, which includes the warm-up.</summary>
    public static Schedule Linear(double rate, long totalSteps, DecayScheduleOptions? options = null) =>
        new("linear", rate, options, ("total_steps", totalSteps), ("final_rate", options?.FinalRate));

    /// <summary>rate * factor^floor(time / every)</summary>
    public static Schedule Step(double rate, long every, StepScheduleOptions? options = null) =>
        new("step", rate, options, ("every", every), ("factor", options?.Factor));

    /// <summary>rate / (time + 1)^power</summary>
    public static Schedule InversePower(double rate, double power, ScheduleOptions? options = null) =>
        new("inverse_power", rate, options, ("power", power));

    /// <summary>rate * halfLife / (halfLife + time)</summary>
    public static Schedule InverseTime(double rate, double halfLife, ScheduleOptions? options = null) =>
        new("inverse_time", rate, options, ("half_life", halfLife));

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
}

/// <summary>The options of <see cref="Schedule.Cosine"/> and <see cref="Schedule.Linear"/>.</summary>
public sealed class DecayScheduleOptions : ScheduleOptions
{
    /// <summary>Where the rate ends and stays, 0 by default.</summary>
    public double? FinalRate { get; init; }
}

/// <summary>The options of <see cref="Schedule.Step"/>.</summary>
public sealed class StepScheduleOptions : ScheduleOptions
{
    /// <summary>0.1 by default.</summary>
    public double? Factor { get; init; }
}
