using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Ongrad;

/// <summary>One number for all axes, such as 3, or a number for each axis, such as [3, 5].</summary>
[CollectionBuilder(typeof(Sizes), nameof(Of))]
public sealed class Sizes : IEnumerable<long>
{
    private readonly long[] _numbers;

    private Sizes(long[] numbers) => _numbers = numbers;

    /// <summary>A number for each axis.</summary>
    public static Sizes Of(ReadOnlySpan<long> numbers) => new(numbers.ToArray());

    /// <summary>One number for all axes.</summary>
    public static implicit operator Sizes(long number) => Of([number]);

    /// <summary>A number for each axis.</summary>
    [return: NotNullIfNotNull(nameof(numbers))]
    public static implicit operator Sizes?(long[]? numbers) => numbers is null ? null : Of(numbers);

    /// <summary>A number for each axis.</summary>
    [return: NotNullIfNotNull(nameof(numbers))]
    public static implicit operator Sizes?(int[]? numbers) => numbers?.Select(number => (long)number).ToArray();

    /// <summary>A number for each of two axes.</summary>
    public static implicit operator Sizes((int Height, int Width) pair) => Of([pair.Height, pair.Width]);

    /// <inheritdoc/>
    public IEnumerator<long> GetEnumerator() => _numbers.AsEnumerable().GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
