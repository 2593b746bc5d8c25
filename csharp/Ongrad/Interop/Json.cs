using System.Text.Json;
using System.Text.Json.Nodes;

namespace Ongrad.Interop;

internal static class Json
{
    /// <summary>Null values are left out, so that the defaults live in the core alone.</summary>
    public static string Options(params (string Key, object? Value)[] options) => ObjectOf(options).ToJsonString();

    private static JsonObject ObjectOf((string Key, object? Value)[] options) => new(
        from option in options
        where option.Value is not null
        select KeyValuePair.Create(option.Key, (JsonNode?)NodeOf(option.Key, option.Value)));

    private static JsonNode NodeOf(string key, object? value) => value switch
    {
        bool flag => flag,
        int number => number,
        long number => number,
        double number when double.IsFinite(number) => number,
        double number => throw new InvalidArgumentException($"{key} is {number}; expected a finite number"),
        string text => Text.Checked(text, $"option {key}"),
        Metric.MeanAbsoluteError => "mae",
        Metric.MeanSquaredError => "mse",
        Enum choice => JsonNamingPolicy.SnakeCaseLower.ConvertName(choice.ToString()),
        (double first, double second) => NodeOf(key, new[] { first, second }),
        WeightGroup group => ObjectOf([("weights", group.Weights), .. group.Entries]),
        (string, object?)[] nested => ObjectOf(nested),
        System.Collections.IEnumerable items => new JsonArray([.. items.Cast<object?>().Select(x => NodeOf(key, x))]),
        null => throw new ArgumentNullException(key),
        _ => throw new InvalidArgumentException($"{key} is of type {value.GetType().Name}, which is no option"),
    };
}
