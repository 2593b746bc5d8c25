using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Ongrad;

/// <summary>
/// What an operator takes: a tensor of a graph, or a value that becomes a constant of the dtype needed.
/// </summary>
public abstract class Operand : Compat.IGraphNodeBase, IFetch
{
    private protected Operand() { }

    /// <summary>Null for a value, which has no graph yet.</summary>
    internal abstract Graph? GraphOrNull { get; }

    /// <summary>For a wrapper, what it wraps.</summary>
    internal virtual Operand Identity => this;

    Part IFetch.Part => ToOutput().Part;

    /// <summary>The tensor of a graph that this stands for.</summary>
    public abstract Output ToOutput();

    /// <summary>A constant.</summary>
    [return: NotNullIfNotNull(nameof(value))]
    public static implicit operator Operand?(Tensor? value) => value is null ? null : new Literal(value);

    /// <summary>A constant.</summary>
    [return: NotNullIfNotNull(nameof(value))]
    public static implicit operator Operand?(Array? value) => (Tensor?)value;

    /// <summary>A scalar constant.</summary>
    public static implicit operator Operand(double value) => Tensor.Scalar(value);

    /// <summary>A scalar constant.</summary>
    public static implicit operator Operand(float value) => Tensor.Scalar(value);

    /// <summary>A scalar constant.</summary>
    public static implicit operator Operand(long value) => Tensor.Scalar(value);

    /// <summary>A scalar constant.</summary>
    public static implicit operator Operand(int value) => Tensor.Scalar((long)value);

    /// <summary>A scalar constant.</summary>
    public static implicit operator Operand(uint value) => Tensor.Scalar((long)value);

    /// <summary>A scalar constant.</summary>
    public static implicit operator Operand(ulong value) => Tensor.Scalar(value);

    /// <summary>A scalar constant.</summary>
    public static implicit operator Operand(bool value) => Tensor.Scalar(value);

    /// <summary>Whether both stand for one object of a graph. It adds nothing to the graph.</summary>
    /// <exception cref="InvalidArgumentException">One is a plain value, which only Ops.Equal can compare.</exception>
    [SuppressMessage("Design", "CA1065", Justification = "A false result would become a constant of the graph.")]
    public static bool operator ==(Operand? a, Operand? b) =>
        a is not null && b is not null && (a is Literal) != (b is Literal)
            ? throw new InvalidArgumentException("== cannot compare a graph's tensor with a value; use Ops.Equal")
            : ReferenceEquals(a?.Identity, b?.Identity);

    /// <summary>The opposite.</summary>
    public static bool operator !=(Operand? a, Operand? b) => !(a == b);

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Operand other && ReferenceEquals(Identity, other.Identity);

    /// <inheritdoc/>
    public override int GetHashCode() => RuntimeHelpers.GetHashCode(Identity);

    /// <summary>Adds an Add to the graph.</summary>
    public static Output operator +(Operand a, Operand b) => Ops.Add(a, b);

    /// <summary>Adds a Sub to the graph.</summary>
    public static Output operator -(Operand a, Operand b) => Ops.Sub(a, b);

    /// <summary>Adds a Mul to the graph.</summary>
    public static Output operator *(Operand a, Operand b) => Ops.Mul(a, b);

    /// <summary>Adds a Div to the graph.</summary>
    public static Output operator /(Operand a, Operand b) => Ops.Div(a, b);

    /// <summary>Adds a Neg to the graph.</summary>
    public static Output operator -(Operand x) => Ops.Neg(x);

    /// <summary>Adds a Less to the graph.</summary>
    public static Output operator <(Operand a, Operand b) => Ops.Less(a, b);

    /// <summary>Adds a Greater to the graph.</summary>
    public static Output operator >(Operand a, Operand b) => Ops.Greater(a, b);

    /// <summary>Adds a LessOrEqual to the graph.</summary>
    public static Output operator <=(Operand a, Operand b) => Ops.LessOrEqual(a, b);

    /// <summary>Adds a GreaterOrEqual to the graph.</summary>
    public static Output operator >=(Operand a, Operand b) => Ops.GreaterOrEqual(a, b);
}

internal sealed class Literal(Tensor value) : Operand
{
    public Tensor Value => value;

    internal override Graph? GraphOrNull => null;

    public override Output ToOutput() =>
        throw new InvalidArgumentException($"a plain {value} was given where a tensor of a graph is needed");
}
