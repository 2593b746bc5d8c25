namespace Ongrad;

/// <summary>Low-rank adaptation: a matrix W acts as W + alpha / rank * B A, and only A and B train.</summary>
public static class Lora
{
    /// <summary>A copy with the same outputs, whose weights are the adapters and what other edits have added.</summary>
    public static Model Attach(Model model, LoraOptions? options = null) =>
        Require.NotNull(model).Edited("attach_lora", options?.Entries ?? []);

    /// <summary>A plain model again, with the adapters added into their matrices.</summary>
    public static Model Merge(Model model) => Require.NotNull(model).Edited("merge_lora");
}
