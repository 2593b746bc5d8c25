using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Ongrad.Interop;

internal static class Text
{
    /// <summary>Refuses what marshalling would silently cut or replace.</summary>
    public static string Checked(string text, [CallerArgumentExpression(nameof(text))] string role = "")
    {
        ArgumentNullException.ThrowIfNull(text, role);
        for (var index = 0; index < text.Length; index += char.IsSurrogatePair(text, index) ? 2 : 1)
        {
            if (text[index] == '\0') throw new InvalidArgumentException($"the {role} has a NUL at position {index}");
            if (char.IsSurrogate(text[index]) && !char.IsSurrogatePair(text, index))
            {
                throw new InvalidArgumentException($"the {role} has a lone surrogate at position {index}");
            }
        }
        return text;
    }

    /// <summary>For text that must not be refused, such as an exception's message.</summary>
    public static string Repaired(string text) => string.Concat(text.EnumerateRunes()).Replace('\0', ' ');

    public static string At(nint address) => Marshal.PtrToStringUTF8(address) ?? "";
}
