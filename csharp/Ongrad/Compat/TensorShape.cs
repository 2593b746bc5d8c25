using System.Collections;
using System.Runtime.CompilerServices;

namespace Ongrad.Compat;

/// <summary>The sizes of a tensor's axes. Null leaves one size free, or the whole shape.</summary>
[CollectionBuilder(typeof(TensorShape), nameof(Of))]
public sealed class TensorShape(params long?[]? dims) : IEnumerable<long?>
{
    /// <summary>The number of axes, or null if it is not known.</summary>
    public int? ndims => Dimensions?.Length;

    internal long?[]? Dimensions { get; } = dims?.ToArray();

    internal long[] KnownSizes => [.. this.Select(size => size >= 0
        ? size.Value
        : throw new InvalidArgumentException($"the shape is {this}; expected every size to be known"))];

    /// <summary>The size of an axis. -1 is the last.</summary>
    public long? this[int axis] => Dimensions?[axis < 0 ? axis + Dimensions.Length : axis];

    /// <summary>A shape with these sizes.</summary>
    public static TensorShape Of(ReadOnlySpan<long?> sizes) => new(sizes.ToArray());

    /// <summary>A shape with these sizes.</summary>
    public static implicit operator TensorShape(int[] sizes) =>
        new([.. Require.NotNull(sizes).Select(size => (long?)size)]);

    /// <summary>The sizes, which must all be known, as a constant.</summary>
    public static implicit operator IntegerOperand(TensorShape shape) => Require.NotNull(shape).KnownSizes;

    /// <summary>The sizes.</summary>
    public IList<long?> as_list() =>
        Dimensions?.ToList() ?? throw new InvalidArgumentException("the number of axes is not known");

    /// <inheritdoc/>
    public IEnumerator<long?> GetEnumerator() => as_list().GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>Such as "(?, 784)".</summary>
    public override string ToString() => Dimensions is null
        ? "<unknown>"
        : $"({string.Join(", ", Dimensions.Select(size => size is null ? "?" : $"{size}"))})";
}
