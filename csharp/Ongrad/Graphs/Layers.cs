namespace Ongrad;

/// <summary>Layers for a <see cref="Graph"/>, with PyTorch's variables, shapes and first values.</summary>
/// <remarks>Each takes a tensor of a graph and gives one. Its variables are "name.weight" and so on.</remarks>
public static partial class Layers
{
    private static unsafe Output Create(
        string kind, Operand x, Operand?[] others, string? name, params (string, object?)[] options)
    {
        var input = Require.NotNull(x).ToOutput();
        using var arguments = new Arguments();
        var inputs = arguments.Addresses([input, .. others.Select(other => other?.ToOutput())]);
        fixed (nint* first = inputs)
        {
            Native.scope_layer(
                input.Graph.Scope(arguments, name), kind, first, inputs.Length, Json.Options(options), out var output);
            return input.Graph.OutputAt(output);
        }
    }
}
