namespace Ongrad;

/// <summary>An ONNX model. What was made from it stays usable after it is disposed.</summary>
public sealed partial class Model : IDisposable
{
    private const long SmallestFootprint = 256 << 10;
    private readonly NativeHandle _handle;

    internal Model(NativeHandle handle, long storedBytes)
    {
        _handle = handle;
        handle.CountNativeBytes(SmallestFootprint + storedBytes);
        Weights = new Weights(this);
    }

    /// <summary>The names of the inputs, in the file's order.</summary>
    public IReadOnlyList<string> InputNames
    {
        get
        {
            Native.model_input_names(Handle, out var names);
            return Take.Names(names);
        }
    }

    /// <summary>The names of the outputs, in the file's order.</summary>
    public IReadOnlyList<string> OutputNames
    {
        get
        {
            Native.model_output_names(Handle, out var names);
            return Take.Names(names);
        }
    }

    /// <summary>The names of the float initializers, weights or not.</summary>
    public IReadOnlyList<string> InitializerNames
    {
        get
        {
            Native.model_initializer_names(Handle, out var names);
            return Take.Names(names);
        }
    }

    /// <summary>What trains by default.</summary>
    public Weights Weights { get; }

    internal NativeHandle Handle => _handle.Of(this);

    /// <summary>Loads a file, with any external data beside it.</summary>
    public static Model Load(string path)
    {
        Native.model_load(path, out var model);
        return new Model(model, new FileInfo(path) is { Exists: true } file ? file.Length : 0);
    }

    /// <summary>Loads the bytes of a file. Only with a folder does it read external data.</summary>
    public static unsafe Model FromBytes(ReadOnlySpan<byte> bytes, string? folder = null)
    {
        fixed (byte* data = bytes)
        {
            Native.model_from_bytes(data, bytes.Length, folder ?? "", out var model);
            return new Model(model, bytes.Length);
        }
    }

    /// <summary>Writes the model's own graph, in its inference form and with the present weights.</summary>
    public void Save(string path, SaveOptions? options = null) =>
        Native.model_save(Handle, path, Json.Options(options?.Entries ?? []));

    /// <summary>What <see cref="Save(string, SaveOptions)"/> writes.</summary>
    public byte[] ToBytes()
    {
        Native.model_to_bytes(Handle, out var bytes);
        return Take.Bytes(bytes);
    }

    /// <summary>Writes the weights and running statistics as a safetensors file, atomically.</summary>
    public void SaveWeights(string path, SaveWeightsOptions? options = null) =>
        Native.model_save_weights(Handle, path, Json.Options(options?.Entries ?? []));

    /// <summary>Reads any safetensors file, a checkpoint included, and returns the names that it set.</summary>
    public IReadOnlyList<string> LoadWeights(string path, LoadWeightsOptions? options = null)
    {
        Native.model_load_weights(Handle, path, Json.Options(options?.Entries ?? []), out var loaded);
        return Take.Names(loaded);
    }

    /// <summary>What trains, what does not and why, and what Ongrad cannot run.</summary>
    public Inspection Inspect()
    {
        Native.model_inspect(Handle, out var json);
        return new(Take.Parsed(json));
    }

    /// <summary>Every named tensor, for the edits that cut or extend the model at one.</summary>
    public IReadOnlyList<NamedTensor> GetTensors()
    {
        Native.model_tensors(Handle, out var json);
        return Take.Parsed(json).List(entry => new NamedTensor(entry));
    }

    /// <summary>Names the columns of an input or an output. The saved file keeps them. No names forgets them.</summary>
    public void SetColumns(string port, IEnumerable<string> names)
    {
        using var arguments = new Arguments();
        Native.model_set_columns(Handle, port, arguments.Names(Require.NotNull(names)));
    }

    /// <summary>For a table with these columns, the position of each that the port takes.</summary>
    public IReadOnlyList<int> GetColumnOrder(string port, IEnumerable<string> names)
    {
        using var arguments = new Arguments();
        Native.model_column_order(Handle, port, arguments.Names(Require.NotNull(names)), out var order);
        return Array.ConvertAll(Take.Tensor(order).ToArray<long>(), position => (int)position);
    }

    /// <summary>The declared types of the inputs and outputs.</summary>
    public Signature GetSignature()
    {
        Native.model_signature(Handle, out var json);
        return new(Take.Parsed(json));
    }

    /// <summary>The label of each column of a classifier's scores, if the file lists them.</summary>
    public Tensor? GetClasses()
    {
        Native.model_classes(Handle, out var labels);
        return Take.TensorOrNull(labels);
    }

    /// <summary>A copy of the file's metadata_props.</summary>
    public IReadOnlyDictionary<string, string> GetMetadata()
    {
        Native.model_metadata(Handle, out var json);
        return Take.Parsed(json).Map(value => value.Text);
    }

    /// <summary>Sets one of the metadata_props, which the saved file keeps. An empty value removes the key.</summary>
    public void SetMetadata(string key, string value) => Native.model_set_metadata(Handle, key, value);

    /// <summary>The outputs, in inference mode.</summary>
    public TensorMap Run(TensorMap inputs)
    {
        using var arguments = new Arguments();
        Native.model_run(Handle, arguments.Map(Require.NotNull(inputs)), out var outputs);
        return Take.Map(outputs);
    }

    /// <summary>Runs the model for a later backward pass, and changes nothing in it.</summary>
    /// <param name="inputs">It may also name weights, and then stands in for them.</param>
    /// <param name="options">What to differentiate, and in which mode.</param>
    public Tape Forward(TensorMap inputs, ForwardOptions? options = null)
    {
        using var arguments = new Arguments();
        var json = Json.Options(options?.Entries ?? []);
        Native.model_forward(Handle, arguments.Map(Require.NotNull(inputs)), json, out var tape);
        return new Tape(tape);
    }

    /// <summary>Releases the native model.</summary>
    public void Dispose() => _handle.Dispose();
}
