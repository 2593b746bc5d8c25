using System.Collections;

namespace Ongrad.Compat;

/// <summary>The methods of TensorFlow's optimizer_v2, as LostTech's binding spells them.</summary>
/// <remarks>
/// One loosely typed method takes the place of each family of overloads, so that no call is ambiguous.
/// </remarks>
public interface IOptimizerV2
{
    /// <summary>The optimizer that it forwards to.</summary>
    Optimizer PythonObject { get; }

    /// <summary>A pair for each variable. Its gradient is an Output, a sparse Gradient, or null with no path.</summary>
    /// <param name="loss">A tensor or a list, or a <see cref="PythonFunctionContainer"/> that builds one.</param>
    /// <param name="var_list">
    /// A nested list or a dictionary. By default, the trainable ones that a function reads, or all.
    /// </param>
    /// <param name="gate_gradients">Checked, and changes nothing.</param>
    /// <param name="aggregation_method">Checked, and changes nothing.</param>
    /// <param name="grad_loss">The gradient that arrives at the loss, or a list of them. A bool selects ones.</param>
    /// <param name="stop_gradients">A tensor or a list, through which nothing flows back.</param>
    /// <param name="scale_loss_by_num_replicas">Divides by the size of the communicator.</param>
    IList<(Operand? gradient, Operand variable)> compute_gradients(
        object loss, object? var_list = null, object? gate_gradients = null,
        object? aggregation_method = null, object? grad_loss = null, object? stop_gradients = null,
        bool scale_loss_by_num_replicas = false);

    /// <summary><see cref="compute_gradients"/>, with every type checked at run time.</summary>
    dynamic compute_gradients_dyn(
        object loss, object? var_list = null, object? gate_gradients = null, object? aggregation_method = null,
        object? grad_loss = null, object? stop_gradients = null, object? scale_loss_by_num_replicas = null);

    /// <summary>
    /// From (gradient, variable) tuples, an operation that updates each variable that has a gradient.
    /// </summary>
    Operation apply_gradients(IEnumerable grads_and_vars, Variable? global_step = null, string? name = null);

    /// <summary><see cref="compute_gradients"/>, and then <see cref="apply_gradients"/>.</summary>
    Operation minimize(
        object loss, Variable? global_step = null, object? var_list = null,
        object? gate_gradients = null, int? aggregation_method = null, string? name = null,
        object? grad_loss = null, object? stop_gradients = null, bool scale_loss_by_num_replicas = false);

    /// <summary><see cref="minimize"/>, with every type checked at run time.</summary>
    dynamic minimize_dyn(
        object loss, object? global_step = null, object? var_list = null, object? gate_gradients = null,
        object? aggregation_method = null, object? name = null, object? grad_loss = null,
        object? stop_gradients = null, object? scale_loss_by_num_replicas = null);

    /// <summary>A slot of the variable, or null until an update of it has been built.</summary>
    Variable? get_slot(IGraphNodeBase var, string name);

    /// <summary>The sorted names of the slots.</summary>
    IList<string> get_slot_names();

    /// <summary>All its slots, sorted by name within each graph.</summary>
    IList<Variable> variables();
}
