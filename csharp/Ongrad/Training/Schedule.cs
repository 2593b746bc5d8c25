namespace Ongrad;

/// <summary>A learning rate that changes with time. In a <see cref="Trainer"/>, time counts steps from 0.</summary>
public sealed class Schedule
{
    private Schedule(string kind, double rate, params (string, object?)[] own)
    {
        Options = [("kind", kind), ("learning_rate", rate), .. own];
        RateAt(0); // so that the core refuses bad numbers here
    }

    internal (string, object?)[] Options { get; }

    /// <summary>Always the same.</summary>
    public static Schedule Constant(double rate) => new("constant", rate);

    /// <summary>rate / (time + 1)^power</summary>
    public static Schedule InversePower(double rate, double power) => new("inverse_power", rate, ("power", power));

    /// <summary>rate * halfLife / (halfLife + time)</summary>
    public static Schedule InverseTime(double rate, double halfLife) =>
        new("inverse_time", rate, ("half_life", halfLife));

    /// <summary>The rate at that time.</summary>
    public double RateAt(long time)
    {
        Native.schedule_rate(Json.Options(Options), time, out var rate);
        return rate;
    }
}
