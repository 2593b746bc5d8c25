using System.Text.Json;

namespace Ongrad.Interop;

/// <summary>A part of one of the core's JSON reports. Keys that a newer core adds are ignored.</summary>
internal readonly struct Answer(JsonElement json)
{
    public bool IsNull => json.ValueKind is JsonValueKind.Null or JsonValueKind.Undefined;

    public bool Flag => json.GetBoolean();

    public long Integer => json.GetInt64();

    public long? IntegerOrNull => IsNull ? null : Integer;

    /// <summary>JSON has only null for a number that is not finite.</summary>
    public double Number => IsNull ? double.NaN : json.GetDouble();

    public string Text => json.GetString()!;

    /// <summary>Null for a name that is not one of <see cref="Ongrad.DType"/>.</summary>
    public DType? DType => !IsNull && Enum.TryParse<DType>(Text, ignoreCase: true, out var dtype) ? dtype : null;

    public DType RequiredDType => DType ?? throw new UnsupportedException($".NET has no type for the dtype {Text}");

    public IReadOnlyList<double> Numbers => List(item => item.Number);

    public IReadOnlyList<string> Texts => List(item => item.Text);

    /// <summary>A key that is absent counts as null.</summary>
    public Answer this[string key] => new(json.TryGetProperty(key, out var value) ? value : default);

    public static Answer Parse(byte[] text)
    {
        using var document = JsonDocument.Parse(text);
        return new(document.RootElement.Clone());
    }

    public T[] List<T>(Func<Answer, T> read) => [.. json.EnumerateArray().Select(item => read(new(item)))];

    public Dictionary<string, T> Map<T>(Func<Answer, T> read) =>
        json.EnumerateObject().ToDictionary(entry => entry.Name, entry => read(new(entry.Value)));
}
