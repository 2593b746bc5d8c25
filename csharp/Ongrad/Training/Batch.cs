namespace Ongrad;

/// <summary>What one training step reads.</summary>
public sealed class Batch(TensorMap inputs, Tensor? target = null)
{
    /// <summary>The model's inputs. The name of a bare tensor is empty.</summary>
    public TensorMap Inputs { get; } = Require.NotNull(inputs);
    /// <summary>What the loss compares the output with.</summary>
    public Tensor? Target { get; } = target;
    /// <summary>A weight for each row's loss.</summary>
    public Tensor? SampleWeights { get; init; }
}
