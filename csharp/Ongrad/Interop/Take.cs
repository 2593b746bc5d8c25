namespace Ongrad.Interop;

/// <summary>Turns a native result into managed values, and releases it.</summary>
internal static unsafe class Take
{
    public static byte[] Bytes(NativeHandle buffer)
    {
        using (buffer)
        {
            Native.buffer_view(buffer, out var data, out var size);
            return new ReadOnlySpan<byte>((void*)data, checked((int)size)).ToArray();
        }
    }

    public static Answer Parsed(NativeHandle json) => Answer.Parse(Bytes(json));

    public static string[] Names(NativeHandle names)
    {
        using (names)
        {
            Native.names_count(names, out var count);
            var texts = new string[count];
            for (var index = 0; index < count; index++)
            {
                Native.names_at(names, index, out var name);
                texts[index] = Text.At(name);
            }
            return texts;
        }
    }

    public static T[] List<T>(NativeHandle list, Func<nint, T> convert)
    {
        using (list)
        {
            Native.list_count(list, out var count);
            var items = new T[count];
            for (var index = 0; index < count; index++)
            {
                Native.list_at(list, index, out var item);
                items[index] = convert(item);
            }
            return items;
        }
    }

    public static Tensor Tensor(NativeHandle tensor)
    {
        using (tensor)
        {
            Native.tensor_dtype(tensor, out var dtype);
            Native.tensor_shape(tensor, out var shape, out var rank);
            if ((DType)dtype == DType.String)
            {
                Native.tensor_strings(tensor, out var strings);
                return Ongrad.Tensor.From(Names(strings), new ReadOnlySpan<long>(shape, (int)rank));
            }
            Native.tensor_data(tensor, out var data, out var size);
            return Ongrad.Tensor.CopyOf((DType)dtype, new ReadOnlySpan<long>(shape, (int)rank), (void*)data, size);
        }
    }

    public static Tensor? TensorOrNull(NativeHandle tensor)
    {
        using (tensor) return tensor.IsInvalid ? null : Tensor(tensor);
    }

    public static TensorMap Map(NativeHandle map)
    {
        var tensors = new TensorMap();
        foreach (var (name, tensor) in Entries(map)) tensors[name] = Tensor(tensor);
        return tensors;
    }

    public static long ByteCount(NativeHandle map) => Entries(map).Sum(entry =>
    {
        Native.tensor_dtype(entry.Tensor, out var dtype);
        if ((DType)dtype == DType.String) return 0;
        Native.tensor_data(entry.Tensor, out _, out var size);
        return size;
    });

    private static IEnumerable<(string Name, NativeHandle Tensor)> Entries(NativeHandle map)
    {
        using (map)
        {
            Native.tensor_map_names(map, out var names);
            foreach (var name in Names(names))
            {
                Native.tensor_map_get(map, name, out var tensor);
                using (tensor) yield return (name, tensor);
            }
        }
    }
}
