namespace Ongrad;

/// <summary>What one training step reads.</summary>
public sealed class Batch(TensorMap inputs, Tensor? target = null)
{
    /// <summary>The model's inputs. The name of a bare tensor is empty.</summary>
    public TensorMap Inputs { get; } = Require.NotNull(inputs);
    /// <summary>What the loss compares the output with.</summary>
    public Tensor? Target { get; } = target;
    /// <summary>In place of a target: a second set of inputs, whose output is then the target.</summary>
    public TensorMap? TargetInputs { get; init; }
    /// <summary>One number for each row, or for each term of the loss, which multiplies that part of it.</summary>
    public Tensor? SampleWeights { get; init; }
}
