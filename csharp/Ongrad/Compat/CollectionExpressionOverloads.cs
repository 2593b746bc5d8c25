using System.Runtime.InteropServices;

namespace Ongrad.Compat;

/// <summary>Lets a list argument be a collection expression, which cannot convert to object.</summary>
/// <remarks>The compiler looks here only when the method itself does not fit.
/// The typed lists are never optional, so no call is ambiguous.</remarks>
public static class CollectionExpressionOverloads
{
    /// <inheritdoc cref="IOptimizerV2.compute_gradients"/>
    public static IList<(Operand? gradient, Operand variable)> compute_gradients(
        this IOptimizerV2 optimizer, object loss, IEnumerable<object>? var_list,
        [Optional] object? gate_gradients, [Optional] object? aggregation_method,
        IEnumerable<object>? grad_loss, IEnumerable<object>? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).compute_gradients(
            loss, var_list, gate_gradients, aggregation_method, grad_loss, stop_gradients, scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.compute_gradients"/>
    public static IList<(Operand? gradient, Operand variable)> compute_gradients(
        this IOptimizerV2 optimizer, object loss, IEnumerable<object>? var_list,
        [Optional] object? gate_gradients, [Optional] object? aggregation_method,
        IEnumerable<object>? grad_loss, [Optional] object? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).compute_gradients(
            loss, var_list, gate_gradients, aggregation_method, grad_loss, stop_gradients, scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.compute_gradients"/>
    public static IList<(Operand? gradient, Operand variable)> compute_gradients(
        this IOptimizerV2 optimizer, object loss, IEnumerable<object>? var_list,
        [Optional] object? gate_gradients, [Optional] object? aggregation_method,
        [Optional] object? grad_loss, IEnumerable<object>? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).compute_gradients(
            loss, var_list, gate_gradients, aggregation_method, grad_loss, stop_gradients, scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.compute_gradients"/>
    public static IList<(Operand? gradient, Operand variable)> compute_gradients(
        this IOptimizerV2 optimizer, object loss, IEnumerable<object>? var_list,
        [Optional] object? gate_gradients, [Optional] object? aggregation_method,
        [Optional] object? grad_loss, [Optional] object? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).compute_gradients(
            loss, var_list, gate_gradients, aggregation_method, grad_loss, stop_gradients, scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.compute_gradients"/>
    public static IList<(Operand? gradient, Operand variable)> compute_gradients(
        this IOptimizerV2 optimizer, object loss, [Optional] object? var_list,
        [Optional] object? gate_gradients, [Optional] object? aggregation_method,
        IEnumerable<object>? grad_loss, IEnumerable<object>? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).compute_gradients(
            loss, var_list, gate_gradients, aggregation_method, grad_loss, stop_gradients, scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.compute_gradients"/>
    public static IList<(Operand? gradient, Operand variable)> compute_gradients(
        this IOptimizerV2 optimizer, object loss, [Optional] object? var_list,
        [Optional] object? gate_gradients, [Optional] object? aggregation_method,
        IEnumerable<object>? grad_loss, [Optional] object? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).compute_gradients(
            loss, var_list, gate_gradients, aggregation_method, grad_loss, stop_gradients, scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.compute_gradients"/>
    public static IList<(Operand? gradient, Operand variable)> compute_gradients(
        this IOptimizerV2 optimizer, object loss, [Optional] object? var_list,
        [Optional] object? gate_gradients, [Optional] object? aggregation_method,
        [Optional] object? grad_loss, IEnumerable<object>? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).compute_gradients(
            loss, var_list, gate_gradients, aggregation_method, grad_loss, stop_gradients, scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.minimize"/>
    public static Operation minimize(
        this IOptimizerV2 optimizer, object loss, [Optional] Variable? global_step, IEnumerable<object>? var_list,
        [Optional] object? gate_gradients, [Optional] int? aggregation_method, [Optional] string? name,
        IEnumerable<object>? grad_loss, IEnumerable<object>? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).minimize(
            loss, global_step, var_list, gate_gradients, aggregation_method, name, grad_loss, stop_gradients,
            scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.minimize"/>
    public static Operation minimize(
        this IOptimizerV2 optimizer, object loss, [Optional] Variable? global_step, IEnumerable<object>? var_list,
        [Optional] object? gate_gradients, [Optional] int? aggregation_method, [Optional] string? name,
        IEnumerable<object>? grad_loss, [Optional] object? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).minimize(
            loss, global_step, var_list, gate_gradients, aggregation_method, name, grad_loss, stop_gradients,
            scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.minimize"/>
    public static Operation minimize(
        this IOptimizerV2 optimizer, object loss, [Optional] Variable? global_step, IEnumerable<object>? var_list,
        [Optional] object? gate_gradients, [Optional] int? aggregation_method, [Optional] string? name,
        [Optional] object? grad_loss, IEnumerable<object>? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).minimize(
            loss, global_step, var_list, gate_gradients, aggregation_method, name, grad_loss, stop_gradients,
            scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.minimize"/>
    public static Operation minimize(
        this IOptimizerV2 optimizer, object loss, [Optional] Variable? global_step, IEnumerable<object>? var_list,
        [Optional] object? gate_gradients, [Optional] int? aggregation_method, [Optional] string? name,
        [Optional] object? grad_loss, [Optional] object? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).minimize(
            loss, global_step, var_list, gate_gradients, aggregation_method, name, grad_loss, stop_gradients,
            scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.minimize"/>
    public static Operation minimize(
        this IOptimizerV2 optimizer, object loss, [Optional] Variable? global_step, [Optional] object? var_list,
        [Optional] object? gate_gradients, [Optional] int? aggregation_method, [Optional] string? name,
        IEnumerable<object>? grad_loss, IEnumerable<object>? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).minimize(
            loss, global_step, var_list, gate_gradients, aggregation_method, name, grad_loss, stop_gradients,
            scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.minimize"/>
    public static Operation minimize(
        this IOptimizerV2 optimizer, object loss, [Optional] Variable? global_step, [Optional] object? var_list,
        [Optional] object? gate_gradients, [Optional] int? aggregation_method, [Optional] string? name,
        IEnumerable<object>? grad_loss, [Optional] object? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).minimize(
            loss, global_step, var_list, gate_gradients, aggregation_method, name, grad_loss, stop_gradients,
            scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.minimize"/>
    public static Operation minimize(
        this IOptimizerV2 optimizer, object loss, [Optional] Variable? global_step, [Optional] object? var_list,
        [Optional] object? gate_gradients, [Optional] int? aggregation_method, [Optional] string? name,
        [Optional] object? grad_loss, IEnumerable<object>? stop_gradients, bool scale_loss_by_num_replicas = false) =>
        Require.NotNull(optimizer).minimize(
            loss, global_step, var_list, gate_gradients, aggregation_method, name, grad_loss, stop_gradients,
            scale_loss_by_num_replicas);

    /// <inheritdoc cref="IOptimizerV2.apply_gradients"/>
    public static Operation apply_gradients(
        this IOptimizerV2 optimizer, IEnumerable<(object? gradient, object variable)> grads_and_vars,
        Variable? global_step = null, string? name = null) =>
        Require.NotNull(optimizer).apply_gradients(grads_and_vars, global_step, name);
}
