namespace Ongrad;

/// <summary>A forward pass that can be differentiated.</summary>
/// <remarks><see cref="Model.Forward"/> and <see cref="Trainer.Forward"/> make one.</remarks>
public sealed class Tape : IDisposable
{
    private readonly NativeHandle _handle;

    internal Tape(NativeHandle handle)
    {
        _handle = handle;
        Native.tape_outputs(handle, out var outputs);
        Outputs = Take.Map(outputs);
        Native.tape_saved_tensors(handle, out var saved);
        handle.CountNativeBytes(Take.ByteCount(saved) + Outputs.Values.Sum(output => output.ByteCount));
    }

    /// <summary>What the forward pass gave.</summary>
    public TensorMap Outputs { get; }

    internal NativeHandle Handle => _handle.Of(this);

    /// <summary>Copies of what the backward pass keeps: the inputs, then intermediates.</summary>
    public IReadOnlyList<Tensor> GetSavedTensors()
    {
        Native.tape_saved_tensors(Handle, out var saved);
        return [.. Take.Map(saved).Values];
    }

    /// <summary>A gradient for each of <see cref="ForwardOptions.WithRespectTo"/>.</summary>
    /// <param name="outputGradients">An output that is left out counts as zero.</param>
    public TensorMap Backward(TensorMap outputGradients)
    {
        using var arguments = new Arguments();
        Native.tape_backward(Handle, arguments.Map(Require.NotNull(outputGradients)), out var gradients);
        return Take.Map(gradients);
    }

    /// <summary>Releases the saved tensors.</summary>
    public void Dispose() => _handle.Dispose();
}
