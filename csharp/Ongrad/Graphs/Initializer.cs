namespace Ongrad;

/// <summary>How the first value of a graph's variable is drawn.</summary>
public sealed partial class Initializer
{
    private Initializer((string, object?)[] options) => Options = options;

    internal (string, object?)[] Options { get; }

    private static Initializer Create(string kind, params (string, object?)[] options) =>
        new([("kind", kind), .. options]);
}
