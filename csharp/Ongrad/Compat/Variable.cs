using System.Diagnostics.CodeAnalysis;

namespace Ongrad.Compat;

/// <summary>A <see cref="GraphVariable"/> under LostTech's name. Each converts to the other.</summary>
public class Variable(GraphVariable variable) : Operand
{
    /// <summary>The variable that it forwards to.</summary>
    public GraphVariable PythonObject { get; } = Require.NotNull(variable);

    internal override Graph GraphOrNull => PythonObject.Graph;

    /// <summary>Wraps a variable.</summary>
    [return: NotNullIfNotNull(nameof(variable))]
    public static implicit operator Variable?(GraphVariable? variable) => variable is null ? null : new(variable);

    /// <summary>Unwraps a variable.</summary>
    [return: NotNullIfNotNull(nameof(variable))]
    public static implicit operator GraphVariable?(Variable? variable) => variable?.PythonObject;

    /// <inheritdoc/>
    public override Output ToOutput() => PythonObject;

    /// <summary>Whether both wrap one variable.</summary>
    public override bool Equals(object? obj) => obj is Variable other && other.PythonObject == PythonObject;

    /// <inheritdoc/>
    public override int GetHashCode() => PythonObject.GetHashCode();

    /// <summary>Its name.</summary>
    public override string ToString() => PythonObject.Name;
}

/// <summary>One tensor that is stored as several variables. It works wherever a variable does.</summary>
public sealed class PartitionedVariable(GraphVariable variable) : Variable(variable)
{
    /// <summary>The parts, in order.</summary>
    public IReadOnlyList<Variable> Parts => [.. PythonObject.Parts.Select(part => new Variable(part))];

    /// <summary>Wraps a variable.</summary>
    [return: NotNullIfNotNull(nameof(variable))]
    public static implicit operator PartitionedVariable?(GraphVariable? variable) =>
        variable is null ? null : new(variable);
}
