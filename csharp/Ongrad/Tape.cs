namespace Ongrad;

/// <summary>A forward pass that can be differentiated. <see cref="Model.Forward"/> makes one.</summary>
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

    /// <summary>Copies of what the backward pass keeps: the inputs, then intermediates.</summary>
    public IReadOnlyList<Tensor> GetSavedTensors()
    {
        Native.tape_saved_tensors(_handle.Of(this), out var saved);
        return [.. Take.Map(saved).Values];
    }

    /// <summary>A gradient for each of <see cref="ForwardOptions.WithRespectTo"/>.</summary>
    /// <param name="outputGradients">An output that is left out counts as zero.</param>
    public TensorMap Backward(TensorMap outputGradients)
    {
        using var arguments = new Arguments();
        Native.tape_backward(_handle.Of(this), arguments.Map(Require.NotNull(outputGradients)), out var gradients);
        return Take.Map(gradients);
    }

    /// <summary>Releases the saved tensors.</summary>
    public void Dispose() => _handle.Dispose();
}
