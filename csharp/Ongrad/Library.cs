namespace Ongrad;

/// <summary>What holds for the whole process.</summary>
public static class Library
{
    /// <summary>The native library's version, "major.minor.patch".</summary>
    public static string Version => Native.version();

    /// <summary>How many threads a computation uses, the caller's included. Results do not depend on it.</summary>
    public static int NumThreads
    {
        get
        {
            Native.get_num_threads(out var count);
            return (int)count;
        }
        set => Native.set_num_threads(value);
    }

    /// <summary>The kernels in use, such as "avx2" or "neon". The environment's ONGRAD_ISA forces one.</summary>
    public static string InstructionSet
    {
        get
        {
            Native.instruction_set(out var name);
            return Text.At(name);
        }
    }

    /// <summary>Where models and graphs run, and new trainers train. Reading it gives the device's name.</summary>
    /// <value>"cpu", "gpu", "software", or a name from <see cref="GetDevices"/>. At first ONGRAD_DEVICE, or "cpu".</value>
    public static string Device
    {
        get
        {
            Native.get_device(out var name);
            return Text.At(name);
        }
        set => Native.set_device(Require.NotNull(value));
    }

    /// <summary>The CPU, and then each device that Vulkan offers, the best first.</summary>
    public static IReadOnlyList<Device> GetDevices()
    {
        Native.devices(out var json);
        return Take.Parsed(json).List(entry => new Device(entry));
    }

    /// <summary>What a limit is now.</summary>
    public static long GetLimit(Limit limit)
    {
        var name = NameOf(limit);
        Native.get_limits(out var json);
        return Take.Parsed(json)[name].Integer;
    }

    /// <summary>Changes a limit for the whole process.</summary>
    public static void SetLimit(Limit limit, long value) => Native.set_limits(Json.Options((NameOf(limit), value)));

    /// <summary>Every operator, at the newest opset.</summary>
    public static IReadOnlyList<OperatorSchema> GetOperators()
    {
        Native.operators(out var json);
        return Take.Parsed(json).List(entry => new OperatorSchema(entry));
    }

    /// <summary>Defines an operator for the graphs built and the files loaded from now on.</summary>
    /// <remarks>
    /// The same inputs must give the same results. An exception from a function fails the call that led to it, reaches
    /// that caller as itself, and changes nothing. The last argument of each function has the node's attributes.
    /// </remarks>
    /// <param name="domain">Such as "com.example". <see cref="Graph.Add"/> takes "domain.Name".</param>
    /// <param name="name">It replaces an earlier operator of yours. The name of a standard operator is refused.</param>
    /// <param name="infer">The type of each output, from the types of the inputs.</param>
    /// <param name="forward">Each output, from the inputs.</param>
    /// <param name="backward">
    /// From the inputs, the outputs and the outputs' gradients: the gradient of each input, or null where it has none.
    /// </param>
    public static void RegisterOperator(
        string domain, string name, Func<IReadOnlyList<TensorType>, TensorMap, IEnumerable<TensorType>> infer,
        Func<IReadOnlyList<Tensor>, TensorMap, IEnumerable<Tensor>> forward,
        Func<IReadOnlyList<Tensor>, IReadOnlyList<Tensor>, IReadOnlyList<Tensor>, TensorMap, IEnumerable<Tensor?>>?
            backward = null) =>
        new HostOperator(Require.NotNull(infer), Require.NotNull(forward), backward).Register(domain, name);

    private static string NameOf(Limit limit) => Enum.GetName(limit)?.ToLowerInvariant()
        ?? throw new InvalidArgumentException($"there is no limit {limit}");
}

/// <summary>Past what a model is refused.</summary>
public enum Limit
{
    /// <summary>Of subgraphs and calls of local functions.</summary>
    Nesting,
    /// <summary>Of a tensor.</summary>
    Rank,
    /// <summary>Of a model, with each call of a function as a copy.</summary>
    Nodes,
    /// <summary>Of all the loops of one run, which are unrolled.</summary>
    Iterations,
    /// <summary>Bytes of all tensors and working memory together.</summary>
    Memory,
}
