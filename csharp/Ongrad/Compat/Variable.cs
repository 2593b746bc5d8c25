using System.Diagnostics.CodeAnalysis;

namespace Ongrad.Compat;

/// <summary>A <see cref="GraphVariable"/> under LostTech's name. Each converts to the other.</summary>
public class Variable(GraphVariable variable) : Operand
{
    /// <summary>A new variable. A tensor of the graph, such as tf.random_normal's, is computed once, now.</summary>
    public Variable(object initial_value, bool trainable = true, string? name = null, DType? dtype = null)
        : this(Create(initial_value, trainable, name, dtype)) { }

    /// <summary>The variable that it forwards to.</summary>
    public GraphVariable PythonObject { get; } = Require.NotNull(variable);

    /// <inheritdoc cref="Output.Name"/>
    public string name => PythonObject.Name;

    /// <inheritdoc cref="Output.DType"/>
    public DType dtype => PythonObject.DType;

    /// <inheritdoc cref="Output.Shape"/>
    public IReadOnlyList<long?> shape => PythonObject.Shape!;

    internal override Operand Identity => PythonObject;

    internal override Graph GraphOrNull => PythonObject.Graph;

    /// <summary>Wraps a variable.</summary>
    [return: NotNullIfNotNull(nameof(variable))]
    public static implicit operator Variable?(GraphVariable? variable) => variable is null ? null : new(variable);

    /// <summary>Unwraps a variable.</summary>
    [return: NotNullIfNotNull(nameof(variable))]
    public static implicit operator GraphVariable?(Variable? variable) => variable?.PythonObject;

    /// <inheritdoc/>
    public override Output ToOutput() => PythonObject;

    /// <inheritdoc cref="GraphVariable.Assign"/>
    public Output assign(Operand value, string? name = null) => PythonObject.Assign(value, name);

    /// <inheritdoc cref="GraphVariable.AssignAdd"/>
    public Output assign_add(Operand value, string? name = null) => PythonObject.AssignAdd(value, name);

    /// <inheritdoc cref="GraphVariable.AssignSub"/>
    public Output assign_sub(Operand value, string? name = null) => PythonObject.AssignSub(value, name);

    /// <summary>Its name.</summary>
    public override string ToString() => PythonObject.Name;

    private static GraphVariable Create(object initial, bool trainable, string? name, DType? dtype)
    {
        var tensor = initial is IGraphNodeBase ? tf.convert_to_tensor(initial, dtype) : null;
        var graph = tensor?.Graph ?? tf.get_default_graph();
        var value = tensor is null ? Loose.ExactValue(initial, dtype, "initial_value") : graph.Run(tensor);
        return graph.Variable(name ?? "Variable", value, new() { Trainable = trainable ? null : false });
    }
}

/// <summary>One tensor that is stored as several variables. It works wherever a variable does.</summary>
public sealed class PartitionedVariable(GraphVariable variable) : Variable(variable)
{
    /// <summary>The parts, in order.</summary>
    public IReadOnlyList<Variable> Parts => [.. PythonObject.Parts.Select(part => new Variable(part))];

    /// <summary>Over the parts.</summary>
    public IEnumerator<Variable> GetEnumerator() => Parts.GetEnumerator();

    /// <summary>The parts, joined.</summary>
    public Output as_tensor() => PythonObject;

    /// <summary>Wraps a variable.</summary>
    [return: NotNullIfNotNull(nameof(variable))]
    public static implicit operator PartitionedVariable?(GraphVariable? variable) =>
        variable is null ? null : new(variable);
}
