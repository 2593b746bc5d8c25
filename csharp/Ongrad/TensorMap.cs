using System.Collections;
using System.Diagnostics.CodeAnalysis;

namespace Ongrad;

/// <summary>Tensors by name, in the order in which they were first set.</summary>
/// <remarks>For a model with one input, a bare tensor or array converts to this.</remarks>
public sealed class TensorMap : IReadOnlyDictionary<string, Tensor>
{
    private readonly Dictionary<string, Tensor> _tensors = []; // keeps its order, as nothing is removed

    /// <summary>An empty map.</summary>
    public TensorMap() { }

    /// <summary>A map with these entries.</summary>
    public TensorMap(IEnumerable<KeyValuePair<string, Tensor>> entries)
    {
        foreach (var (name, tensor) in Require.NotNull(entries)) this[name] = tensor;
    }

    /// <inheritdoc/>
    public int Count => _tensors.Count;

    /// <inheritdoc/>
    public IEnumerable<string> Keys => _tensors.Keys;

    /// <inheritdoc/>
    public IEnumerable<Tensor> Values => _tensors.Values;

    /// <summary>The tensor of that name.</summary>
    public Tensor this[string key]
    {
        get => _tensors.GetValueOrDefault(key)
            ?? throw new UnknownNameException($"there is no tensor '{key}' among '{string.Join("', '", Keys)}'");
        set => _tensors[key] = Require.NotNull(value);
    }

    /// <summary>The only input of a model.</summary>
    public static implicit operator TensorMap(Tensor input) => new() { [""] = Require.NotNull(input) };

    /// <summary>The only input of a model.</summary>
    public static implicit operator TensorMap(Array input) => Tensor.From(input);

    /// <inheritdoc/>
    public bool ContainsKey(string key) => _tensors.ContainsKey(key);

    /// <inheritdoc/>
    public bool TryGetValue(string key, [MaybeNullWhen(false)] out Tensor value) =>
        _tensors.TryGetValue(key, out value);

    /// <inheritdoc/>
    public IEnumerator<KeyValuePair<string, Tensor>> GetEnumerator() => _tensors.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
