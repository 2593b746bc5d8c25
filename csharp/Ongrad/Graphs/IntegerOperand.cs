using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Ongrad;

/// <summary>Integers, such as a shape or axes: any <see cref="Operand"/>, or a list like [-1, 784].</summary>
[CollectionBuilder(typeof(IntegerOperand), nameof(Of))]
public sealed class IntegerOperand : IEnumerable<long>
{
    private IntegerOperand(Operand value) => Value = value;

    internal Operand Value { get; }

    /// <summary>A constant list.</summary>
    public static IntegerOperand Of(ReadOnlySpan<long> numbers) => numbers.ToArray();

    /// <summary>A tensor of a graph, or a constant.</summary>
    [return: NotNullIfNotNull(nameof(value))]
    public static implicit operator IntegerOperand?(Operand? value) => value is null ? null : new(value);

    /// <summary>A constant.</summary>
    [return: NotNullIfNotNull(nameof(value))]
    public static implicit operator IntegerOperand?(Tensor? value) => (Operand?)value;

    /// <summary>A constant.</summary>
    [return: NotNullIfNotNull(nameof(value))]
    public static implicit operator IntegerOperand?(Array? value) => (Operand?)value;

    /// <summary>A scalar constant.</summary>
    public static implicit operator IntegerOperand(long value) => (Operand)value;

    // A collection expression takes the type of its elements from this.
    IEnumerator<long> IEnumerable<long>.GetEnumerator() => Value is Literal literal
        ? literal.Value.ToArray<long>().AsEnumerable().GetEnumerator()
        : throw new InvalidArgumentException($"only a run can tell the numbers of '{Value}'");

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<long>)this).GetEnumerator();
}
