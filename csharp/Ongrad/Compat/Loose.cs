using System.Collections;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Ongrad.Compat;

/// <summary>Reads loosely typed arguments as Python would.</summary>
internal static partial class Loose
{
    public static object? Unwrapped(object? value) => value switch
    {
        Missing => null,
        IContainer container => container.Value,
        _ => value,
    };

    public static T? As<T>(object? value, string role) => Unwrapped(value) switch
    {
        null => default,
        T typed => typed,
        var other => throw WrongType(other, role),
    };

    public static Func<object?>? Function(object? value) => Unwrapped(value) switch
    {
        PythonFunctionContainer container => container.Invoke,
        Func<object?> function => function,
        Func<double> function => () => function(),
        Func<float> function => () => function(),
        _ => null,
    };

    /// <summary>Flattens nested lists. A dictionary gives its values, in the order of its sorted keys.</summary>
    public static IEnumerable<Output> Outputs(object? value, string role) => value switch
    {
        null => throw new ArgumentNullException(role),
        IGraphNodeBase node => [node.ToOutput()],
        IEnumerable<KeyValuePair<string, object>> pairs =>
            Outputs(pairs.OrderBy(pair => pair.Key, StringComparer.Ordinal).Select(pair => pair.Value), role),
        IDictionary map => Outputs(map.Keys.Cast<object>().ToDictionary(key => $"{key}", key => map[key]), role),
        IEnumerable items and not string => items.Cast<object?>().SelectMany(item => Outputs(item, role)),
        _ => throw WrongType(value, role),
    };

    public static Output[]? OutputsOrNull(object? value, string role) =>
        Unwrapped(value) is { } given ? [.. Outputs(given, role)] : null;

    public static Operand Operand(object? value, string role) => value switch
    {
        null => throw new ArgumentNullException(role),
        Operand operand => operand,
        IGraphNodeBase node => node.ToOutput(),
        Tensor tensor => tensor,
        Array array => array,
        double or float or int or long => Convert.ToDouble(value, provider: null),
        _ => throw WrongType(value, role),
    };

    /// <summary>
    /// Either bool selects the default. An array of numbers is one gradient, and other lists are several.
    /// </summary>
    public static Operand?[]? LossGradients(object? value) => Unwrapped(value) switch
    {
        null or bool => null,
        IEnumerable<object?> items => [.. items.Select(item => item is null ? null : Operand(item, "grad_loss"))],
        var single => [Operand(single, "grad_loss")],
    };

    public static Hyperparameter? Setting(object? value, string role) => Unwrapped(value) switch
    {
        null => null,
        Hyperparameter setting => setting,
        Schedule schedule => schedule,
        IGraphNodeBase node => node.ToOutput(),
        var given when Function(given) is { } function => Hyperparameter.Deferred(() => Operand(function(), role)),
        (double or float or int or long) and var number => Convert.ToDouble(number, provider: null),
        var other => throw WrongType(other, role),
    };

    public static IEnumerable<Operation> Operations(object? value) => value switch
    {
        Operation operation => [operation],
        IGraphNodeBase node => [node.ToOutput().Operation],
        IEnumerable items and not string => items.Cast<object?>().SelectMany(Operations),
        _ => throw WrongType(value, "an operation"),
    };

    public static GraphVariable? GlobalStep(object? value) =>
        Unwrapped(value) is Variable wrapped ? wrapped.PythonObject : As<GraphVariable>(value, "global_step");

    public static Gradient GradientPair(object? value)
    {
        if (value is Gradient whole) return whole;
        if (value is not ITuple { Length: 2 } pair) throw WrongType(value, "an entry of grads_and_vars");
        var variable = Operand(pair[1], "a variable").ToOutput();
        return pair[0] is Gradient sparse
            ? new Gradient(variable, sparse.Values, sparse.Indices)
            : new Gradient(variable, As<IGraphNodeBase>(pair[0], "a gradient")?.ToOutput());
    }

    public static InvalidArgumentException WrongType(object? value, string role) =>
        new($"{role} cannot be {(value is null ? "null" : $"of type {value.GetType().Name}")}");
}
