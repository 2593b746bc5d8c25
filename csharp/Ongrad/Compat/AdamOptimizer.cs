using System.Runtime.CompilerServices;

namespace Ongrad.Compat;

/// <summary>Adam, with the arithmetic of TensorFlow 1.</summary>
/// <remarks>
/// Unlike <see cref="Adam"/>, it adds epsilon before the bias correction, and a sparse gradient moves every row. So it
/// builds the direction of its step from operators, and gradient descent takes the step.
/// </remarks>
public class AdamOptimizer : GradientDescentOptimizer
{
    private readonly ConditionalWeakTable<Graph, Dictionary<(Output, string), GraphVariable>> _slots = [];
    private readonly double _beta1, _beta2, _epsilon;
    private readonly string _name;

    /// <summary>The rate, 0.001 by default, may also be a scalar tensor, or a function that gives either.</summary>
    public AdamOptimizer(
        object? learning_rate = null, double beta1 = 0.9, double beta2 = 0.999, double epsilon = 1e-8,
        bool use_locking = false, string name = "Adam")
        : base(Loose.Unwrapped(learning_rate) ?? 0.001, use_locking, name)
    {
        if (beta1 is not (>= 0 and < 1) || beta2 is not (>= 0 and < 1))
            throw new InvalidArgumentException($"the betas are {beta1} and {beta2}; expected 0 up to, but not, 1");
        if (epsilon is not >= 0) throw new InvalidArgumentException($"epsilon is {epsilon}; expected 0 or more");
        (_beta1, _beta2, _epsilon, _name) = (beta1, beta2, epsilon, name);
    }

    private protected override IEnumerable<(Output Variable, string Name, GraphVariable Slot)> OwnSlots =>
        from graph in PythonObject.UpdatedGraphs
        from slot in _slots.GetOrCreateValue(graph)
        select (slot.Key.Item1, slot.Key.Item2, slot.Value);

    private protected override Gradient Direction(Gradient gradient)
    {
        if (gradient.Values is null) return gradient;
        var (variable, dense) = (gradient.Source, gradient.ToOutput());
        if (variable is not GraphVariable stored) throw new InvalidArgumentException($"'{variable}' is no variable");
        var zeros = Initializer.Zeros();
        var shape = stored.get_shape().KnownSizes;
        var (m, v) = (Slot("m", shape, stored.DType), Slot("v", shape, stored.DType));
        var step = Slot("step", [], DType.Float64).AssignAdd(1);
        var correction = Ops.Sqrt(1 - Ops.Pow(_beta2, step)) / (1 - Ops.Pow(_beta1, step));
        var mean = m.Assign(m * _beta1 + dense * (1 - _beta1));
        var square = v.Assign(v * _beta2 + dense * dense * (1 - _beta2));
        return new(variable, Ops.Cast(correction, stored.DType) * mean / (Ops.Sqrt(square) + _epsilon));

        GraphVariable Slot(string name, long[] sizes, DType dtype)
        {
            var slots = _slots.GetOrCreateValue(variable.Graph);
            if (slots.TryGetValue((variable, name), out var slot)) return slot;
            using var root = variable.Graph.RootScope();
            return slots[(variable, name)] = variable.Graph.Variable(
                $"{variable.Operation.Name}/{_name}/{name}", sizes, zeros, dtype, new() { Trainable = false });
        }
    }
}
