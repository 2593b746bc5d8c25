namespace Ongrad;

/// <summary>Low-rank adaptation: a matrix W acts as W + alpha / rank * B A, and only A and B train.</summary>
public static class Lora
{
    /// <summary>A copy with the same outputs, whose weights are the adapters and what other edits have added.</summary>
    public static Model Attach(Model model, LoraOptions? options = null) => Require.NotNull(model).Edited(
        "attach_lora", ("rank", options?.Rank), ("alpha", options?.Alpha), ("targets", options?.Targets),
        ("seed", options?.Seed));

    /// <summary>A plain model again, with the adapters added into their matrices.</summary>
    public static Model Merge(Model model) => Require.NotNull(model).Edited("merge_lora");
}

/// <summary>The options of <see cref="Lora.Attach"/>.</summary>
public sealed class LoraOptions
{
    /// <summary>8 by default.</summary>
    public int? Rank { get; init; }
    /// <summary>16 by default.</summary>
    public double? Alpha { get; init; }
    /// <summary>
    /// Names, patterns or parts of names such as "query", of a matrix, its bias or its node. By default, every weight
    /// matrix of a MatMul or Gemm, or else every convolution.
    /// </summary>
    public IReadOnlyList<string>? Targets { get; init; }
    /// <summary>Decides the adapters' first weights.</summary>
    public long? Seed { get; init; }
}
