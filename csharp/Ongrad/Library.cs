namespace Ongrad;

/// <summary>What holds for the whole process.</summary>
public static class Library
{
    /// <summary>The native library's version, "major.minor.patch".</summary>
    public static string Version => Native.version();

    /// <summary>How many threads a computation uses, the caller's included. Results do not depend on it.</summary>
    public static int ThreadCount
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

    /// <summary>Every operator, at the newest opset.</summary>
    public static IReadOnlyList<OperatorSchema> GetOperators()
    {
        Native.operators(out var json);
        return Take.Parsed<OperatorSchema[]>(json);
    }
}
