namespace Ongrad;

public sealed partial class VelocitySgd
{
    /// <summary>onnxcustom's needs_grad: whether the update keeps a velocity, as it does if given a momentum.</summary>
    public bool NeedsGrad => Momentum is not null;
}
