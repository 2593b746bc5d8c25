namespace Ongrad.Compat;

/// <summary>The methods of <see cref="RMSPropOptimizer"/>.</summary>
public interface IRMSPropOptimizer : IOptimizerV2;

/// <summary>RMSProp, with the arithmetic of TensorFlow's optimizer_v2.</summary>
public class RMSPropOptimizer : OptimizerV2, IRMSPropOptimizer
{
    /// <summary>Each of the four numbers may also be a scalar tensor, or a function that gives either.</summary>
    /// <remarks>Updates always take turns, so use_locking changes nothing.</remarks>
    public RMSPropOptimizer(
        object learning_rate, object? decay = null, object? momentum = null, object? epsilon = null,
        bool use_locking = false, bool centered = false, string? name = null, Communicator? communicator = null)
        : base(new RmsProp(Require.NotNull(Loose.Setting(learning_rate, nameof(learning_rate)), nameof(learning_rate)))
        {
            Decay = Loose.Setting(decay, nameof(decay)),
            Momentum = Loose.Setting(momentum, nameof(momentum)),
            Epsilon = Loose.Setting(epsilon, nameof(epsilon)),
            Centered = centered,
            Name = name,
            Communicator = communicator,
        })
    {
        _ = PythonObject.Handle; // As upstream, bad settings fail here.
    }

    /// <summary>The optimizer that it forwards to.</summary>
    public new RmsProp PythonObject => (RmsProp)base.PythonObject;
}
