namespace Ongrad;

/// <summary>Low-rank adaptation: a matrix W acts as W + alpha / rank * B A, and only A and B train.</summary>
public static class Lora
{
    /// <summary>A copy with the same outputs, whose weights are the adapters and what other edits have added.</summary>
    public static Model Attach(Model model, LoraOptions? options = null) =>
        Require.NotNull(model).Edited("attach_lora", options?.Entries ?? []);

    /// <summary>A plain model again, with the adapters added into their matrices. It refuses quantized ones.</summary>
    public static Model Merge(Model model) => Require.NotNull(model).Edited("merge_lora");

    /// <summary>A copy with the adapters in a folder of Hugging Face's PEFT.</summary>
    public static Model LoadPeft(Model model, string folder)
    {
        Native.model_load_peft(Require.NotNull(model).Handle, folder, out var adapted);
        return new Model(adapted, model.Handle.NativeBytes);
    }

    /// <summary>Writes the adapters as PEFT does. It makes the folder if it must.</summary>
    public static void SavePeft(Model model, string folder) => Native.model_save_peft(Require.NotNull(model).Handle, folder);
}
