using System.Collections;

namespace Ongrad.Compat;

/// <summary>An <see cref="Optimizer"/> with the methods of TensorFlow's optimizer_v2.</summary>
public class OptimizerV2(Optimizer optimizer) : IOptimizerV2
{
    /// <summary>The values of gate_gradients. Computing every gradient before any update satisfies all three.</summary>
    public const int GATE_NONE = 0, GATE_OP = 1, GATE_GRAPH = 2;

    /// <inheritdoc/>
    public Optimizer PythonObject { get; } = Require.NotNull(optimizer);

    /// <summary>The slots that a subclass keeps beside those of <see cref="PythonObject"/>.</summary>
    private protected virtual IEnumerable<(Output Variable, string Name, GraphVariable Slot)> OwnSlots => [];

    /// <inheritdoc/>
    public IList<(Operand? gradient, Operand variable)> compute_gradients(
        object loss, object? var_list = null, object? gate_gradients = null,
        object? aggregation_method = null, object? grad_loss = null, object? stop_gradients = null,
        bool scale_loss_by_num_replicas = false) => Pairs(
            loss, var_list, gate_gradients, aggregation_method, grad_loss, stop_gradients, scale_loss_by_num_replicas);

    /// <inheritdoc/>
    public dynamic compute_gradients_dyn(
        object loss, object? var_list = null, object? gate_gradients = null, object? aggregation_method = null,
        object? grad_loss = null, object? stop_gradients = null, object? scale_loss_by_num_replicas = null) => Pairs(
            loss, var_list, gate_gradients, aggregation_method, grad_loss, stop_gradients, scale_loss_by_num_replicas);

    /// <inheritdoc/>
    public Operation apply_gradients(IEnumerable grads_and_vars, Variable? global_step = null, string? name = null) =>
        Apply([.. Require.NotNull(grads_and_vars).Cast<object?>().Select(Loose.GradientPair)], global_step, name);

    /// <inheritdoc/>
    public Operation minimize(
        object loss, Variable? global_step = null, object? var_list = null,
        object? gate_gradients = null, int? aggregation_method = null, string? name = null,
        object? grad_loss = null, object? stop_gradients = null, bool scale_loss_by_num_replicas = false) => Update(
            loss, global_step, var_list, gate_gradients, aggregation_method, name, grad_loss, stop_gradients,
            scale_loss_by_num_replicas);

    /// <inheritdoc/>
    public dynamic minimize_dyn(
        object loss, object? global_step = null, object? var_list = null, object? gate_gradients = null,
        object? aggregation_method = null, object? name = null, object? grad_loss = null,
        object? stop_gradients = null, object? scale_loss_by_num_replicas = null) => Update(
            loss, global_step, var_list, gate_gradients, aggregation_method, name, grad_loss, stop_gradients,
            scale_loss_by_num_replicas);

    /// <inheritdoc/>
    public Variable? get_slot(IGraphNodeBase var, string name) =>
        PythonObject.GetSlot(Require.NotNull(var).ToOutput(), name)
        ?? OwnSlots.FirstOrDefault(own => own.Variable == var.ToOutput() && own.Name == name).Slot;

    /// <inheritdoc/>
    public IList<string> get_slot_names() =>
        [.. PythonObject.SlotNames.Union(OwnSlots.Select(own => own.Name)).Order(StringComparer.Ordinal)];

    /// <inheritdoc/>
    public IList<Variable> variables() =>
    [
        .. PythonObject.UpdatedGraphs.SelectMany(PythonObject.GetVariables),
        .. OwnSlots.Select(own => own.Slot).OrderBy(slot => slot.Name, StringComparer.Ordinal),
    ];

    /// <summary>What <see cref="PythonObject"/> is given in place of a gradient.</summary>
    private protected virtual Gradient Direction(Gradient gradient) => gradient;

    private List<(Operand?, Operand)> Pairs(
        object loss, object? variables, object? gate, object? aggregation, object? seeds, object? stops, object? scales)
    {
        var options = Options(loss, gate, aggregation, seeds, stops, scales);
        var sources = Loose.OutputsOrNull(variables, "var_list");
        return [.. PythonObject.ComputeGradients(Losses(loss), sources, options).Select(Pair)];
    }

    private Operation Update(
        object loss, object? step, object? variables, object? gate, object? aggregation, object? name, object? seeds,
        object? stops, object? scales)
    {
        var options = Options(loss, gate, aggregation, seeds, stops, scales);
        var sources = Loose.OutputsOrNull(variables, "var_list");
        var (counter, opName) = (Loose.GlobalStep(step), Loose.As<string>(name, "name"));
        return Apply(PythonObject.ComputeGradients(Losses(loss), sources, options), counter, opName);
    }

    private Operation Apply(IReadOnlyList<Gradient> gradients, GraphVariable? step, string? name)
    {
        if (gradients is not [{ Source.Graph: var graph }, ..]) return PythonObject.ApplyGradients(gradients);
        var trained = gradients.Where(gradient => gradient.Values is not null).Select(gradient => gradient.Source);
        var directions = gradients.Select(Direction).ToArray();
        using (graph.ControlDependencies(ScriptState.Of(graph).StatisticsFor(trained)))
        {
            return PythonObject.ApplyGradients(directions, step, name);
        }
    }

    private static (Operand?, Operand) Pair(Gradient gradient) => (
        gradient.Indices is null ? gradient.Values : gradient,
        gradient.Source is GraphVariable variable ? new Variable(variable) : (Operand)gradient.Source);

    private static IEnumerable<Output> Losses(object loss) =>
        Loose.Outputs(Loose.Function(loss) is { } build ? build() : Loose.Unwrapped(loss), nameof(loss));

    private static GradientOptions Options(
        object loss, object? gate, object? aggregation, object? seeds, object? stops, object? scales) =>
        new()
        {
            TargetGradients = Loose.LossGradients(seeds),
            Stops = Loose.OutputsOrNull(stops, "stop_gradients"),
            OnlyRead = Loose.Function(loss) is not null,
            TensorFlowOptions =
            [
                ("gate_gradients", Loose.Unwrapped(gate)),
                ("aggregation_method", Loose.Unwrapped(aggregation)),
                ("scale_loss_by_num_replicas", Loose.Unwrapped(scales)),
            ],
        };
}
