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
