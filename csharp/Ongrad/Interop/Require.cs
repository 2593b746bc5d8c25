using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Ongrad.Interop;

internal static class Require
{
    public static T NotNull<T>([NotNull] T? value, [CallerArgumentExpression(nameof(value))] string name = "")
        where T : class => value ?? throw new ArgumentNullException(name);

    public static T[] NoNulls<T>(IEnumerable<T> items, [CallerArgumentExpression(nameof(items))] string name = "")
        where T : class => [.. NotNull(items, name).Select(item => NotNull(item, name))];
}
