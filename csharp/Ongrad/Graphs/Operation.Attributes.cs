using System.Collections;

namespace Ongrad;

public sealed partial class Operation
{
    private static readonly Lazy<ILookup<string, OperatorSchema>> Schemas =
        new(() => Library.GetOperators().Where(schema => schema.IsBuildable).ToLookup(schema => schema.Name));

    /// <summary>What its operator takes and gives. Null for an input, a variable or an operator of your own.</summary>
    public OperatorSchema? Schema => Schemas.Value[OpType].FirstOrDefault();

    /// <summary>Each attribute of its <see cref="Schema"/>: the value that was set, or the default, or null.</summary>
    /// <remarks>A value has the type of <see cref="AttributeSchema.Default"/>, or is a tensor.</remarks>
    public IReadOnlyDictionary<string, object?> GetAttributeValues() =>
        (Schema?.Attributes ?? []).ToDictionary(attribute => attribute.Name, ValueOf);

    /// <summary>The attributes whose values differ from their defaults.</summary>
    public IReadOnlyDictionary<string, object?> GetModifiedAttributes() => (
        from attribute in Schema?.Attributes ?? []
        let value = ValueOf(attribute)
        where !StructuralComparisons.StructuralEqualityComparer.Equals(value, attribute.Default)
        select KeyValuePair.Create(attribute.Name, value)).ToDictionary();

    private object? ValueOf(AttributeSchema attribute)
    {
        try
        {
            return attribute.TypeName switch
            {
                "bool" => GetAttribute(attribute.Name).ToScalar<long>() != 0,
                "int" => GetAttribute(attribute.Name).ToScalar<long>(),
                "float" => GetAttribute(attribute.Name).ToScalar<float>(),
                "string" => GetStringAttribute(attribute.Name)[0],
                "ints" => GetAttribute(attribute.Name).ToArray<long>(),
                "floats" => GetAttribute(attribute.Name).ToArray<float>(),
                "strings" => GetStringAttribute(attribute.Name),
                _ => GetAttribute(attribute.Name),
            };
        }
        catch (UnknownNameException) // It was not set, and has no default.
        {
            return null;
        }
    }
}
