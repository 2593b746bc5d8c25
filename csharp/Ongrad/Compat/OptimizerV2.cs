using System.Collections;

namespace Ongrad.Compat;

/// <summary>An <see cref="Optimizer"/> with the methods of TensorFlow's optimizer_v2.</summary>
public class OptimizerV2(Optimizer optimizer) : IOptimizerV2
{
    /// <summary>The values of gate_gradients. Computing every gradient before any update satisfies all three.</summary>
    public const int GATE_NONE = 0, GATE_OP = 1, GATE_GRAPH = 2;

    /// <inheritdoc/>
    public Optimizer PythonObject { get; } = Require.NotNull(optimizer);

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
        PythonObject.ApplyGradients(
            Require.NotNull(grads_and_vars).Cast<object?>().Select(Loose.GradientPair), global_step, name);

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
        PythonObject.GetSlot(Require.NotNull(var).ToOutput(), name);

    /// <inheritdoc/>
    public IList<string> get_slot_names() => [.. PythonObject.SlotNames];

    /// <inheritdoc/>
    public IList<Variable> variables() =>
        [.. PythonObject.UpdatedGraphs.SelectMany(PythonObject.GetVariables).Select(slot => new Variable(slot))];

    private List<(Operand?, Operand)> Pairs(
        object loss, object? variables, object? gate, object? aggregation, object? seeds, object? stops, object? scales)
    {
        var options = Options(loss, gate, aggregation, null, seeds, stops, scales);
        var sources = Loose.OutputsOrNull(variables, "var_list");
        return [.. PythonObject.ComputeGradients(Losses(loss), sources, options).Select(Pair)];
    }

    private Operation Update(
        object loss, object? step, object? variables, object? gate, object? aggregation, object? name, object? seeds,
        object? stops, object? scales)
    {
        var options = Options(loss, gate, aggregation, name, seeds, stops, scales);
        var sources = Loose.OutputsOrNull(variables, "var_list");
        return PythonObject.Minimize(Losses(loss), Loose.GlobalStep(step), sources, options);
    }

    private static (Operand?, Operand) Pair(Gradient gradient) => (
        gradient.Indices is null ? gradient.Values : gradient,
        gradient.Source is GraphVariable variable ? new Variable(variable) : (Operand)gradient.Source);

    private static IEnumerable<Output> Losses(object loss) =>
        Loose.Outputs(Loose.Function(loss) is { } build ? build() : Loose.Unwrapped(loss), nameof(loss));

    private static GradientOptions Options(
        object loss, object? gate, object? aggregation, object? name, object? seeds, object? stops, object? scales) =>
        new()
        {
            TargetGradients = Loose.LossGradients(seeds),
            Stops = Loose.OutputsOrNull(stops, "stop_gradients"),
            OnlyRead = Loose.Function(loss) is not null,
            Name = Loose.As<string>(name, "name"),
            TensorFlowOptions =
            [
                ("gate_gradients", Loose.Unwrapped(gate)),
                ("aggregation_method", Loose.Unwrapped(aggregation)),
                ("scale_loss_by_num_replicas", Loose.Unwrapped(scales)),
            ],
        };
}
