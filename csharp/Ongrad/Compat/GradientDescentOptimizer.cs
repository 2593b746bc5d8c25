namespace Ongrad.Compat;

/// <summary>Plain gradient descent.</summary>
public class GradientDescentOptimizer : OptimizerV2
{
    /// <summary>The rate may also be a scalar tensor, or a function that gives either.</summary>
    /// <remarks>Updates always take turns, so use_locking changes nothing.</remarks>
    public GradientDescentOptimizer(object learning_rate, bool use_locking = false, string name = "GradientDescent")
        : base(new Sgd(Require.NotNull(Loose.Setting(learning_rate, nameof(learning_rate)), nameof(learning_rate)))
        {
            Name = name,
        }) => _ = PythonObject.Handle; // Bad settings fail here.
}
