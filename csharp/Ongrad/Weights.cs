using System.Collections;
using System.Diagnostics.CodeAnalysis;

namespace Ongrad;

/// <summary>What a model trains by default, in the file's order.</summary>
public sealed class Weights : IReadOnlyDictionary<string, Tensor>
{
    private readonly Model _model;
    private readonly IReadOnlyList<string> _names;

    internal Weights(Model model)
    {
        Native.model_weight_names(model.Handle, out var names);
        (_model, _names) = (model, Take.Names(names).AsReadOnly());
    }

    /// <inheritdoc/>
    public int Count => _names.Count;

    /// <inheritdoc/>
    public IEnumerable<string> Keys => _names;

    /// <inheritdoc/>
    public IEnumerable<Tensor> Values => _names.Select(name => this[name]);

    /// <summary>Reading gives a copy, and setting changes the model. Both work for any stored tensor.</summary>
    public Tensor this[string key]
    {
        get
        {
            Native.model_get_weight(_model.Handle, key, out var tensor);
            return Take.Tensor(tensor);
        }
        set
        {
            using var arguments = new Arguments();
            Native.model_set_weight(_model.Handle, key, arguments.Borrow(Require.NotNull(value)));
        }
    }

    /// <inheritdoc/>
    public bool ContainsKey(string key) => _names.Contains(Require.NotNull(key));

    /// <inheritdoc/>
    public bool TryGetValue(string key, [MaybeNullWhen(false)] out Tensor value) =>
        (value = ContainsKey(key) ? this[key] : null) is not null;

    /// <inheritdoc/>
    public IEnumerator<KeyValuePair<string, Tensor>> GetEnumerator() =>
        _names.Select(name => KeyValuePair.Create(name, this[name])).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
