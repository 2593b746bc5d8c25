namespace Ongrad;

/// <summary>The attributes of an operation, by ONNX's names. Those that are not set take their defaults.</summary>
public class OpAttributes
{
    private readonly Dictionary<string, object?> _values = [];

    /// <summary>A number, a bool, a <see cref="DType"/>, a string, a list of numbers or strings, or a tensor.</summary>
    public object? this[string name]
    {
        get => _values.GetValueOrDefault(name);
        init => _values[name] = value;
    }

    internal static OpAttributes With(OpAttributes? optional, params (string Name, object Value)[] required)
    {
        var all = new OpAttributes();
        foreach (var (name, value) in optional?._values ?? []) all._values[name] = value;
        foreach (var (name, value) in required) all._values[name] = Require.NotNull(value, name);
        return all;
    }

    internal NativeHandle ToNative(Arguments arguments)
    {
        Native.attributes_create(out var attributes);
        arguments.Own(attributes);
        foreach (var (name, value) in _values) Set(attributes, name, value, arguments);
        return attributes;
    }

    private static unsafe void Set(NativeHandle attributes, string name, object? value, Arguments arguments)
    {
        switch (value)
        {
            case null:
                break;
            case long or int or bool or DType:
                Native.attributes_set_int(attributes, name, Convert.ToInt64(value, provider: null));
                break;
            case Flag flag:
                Native.attributes_set_int(attributes, name, flag);
                break;
            case double or float:
                Native.attributes_set_float(attributes, name, Convert.ToDouble(value, provider: null));
                break;
            case string text:
                Native.attributes_set_string(attributes, name, text);
                break;
            case Tensor tensor:
                Native.attributes_set_tensor(attributes, name, arguments.Borrow(tensor));
                break;
            case IEnumerable<string> texts:
                foreach (var text in texts) Native.attributes_append_string(attributes, name, text);
                break;
            case IEnumerable<int> numbers:
                Set(attributes, name, numbers.Select(number => (long)number), arguments);
                break;
            case IEnumerable<double> numbers:
                Set(attributes, name, numbers.Select(number => (float)number), arguments);
                break;
            case IEnumerable<long> numbers:
                long[] integers = [.. numbers];
                fixed (long* first = integers) Native.attributes_set_ints(attributes, name, first, integers.Length);
                break;
            case IEnumerable<float> numbers:
                float[] floats = [.. numbers];
                fixed (float* first = floats) Native.attributes_set_floats(attributes, name, first, floats.Length);
                break;
            default:
                throw new InvalidArgumentException($"attribute '{name}' cannot be of type {value.GetType().Name}");
        }
    }
}
