namespace Ongrad;

/// <summary>
/// An operation with its inputs and outputs under their own names. As a tensor, it is its first output.
/// </summary>
public abstract class Inst : Operand
{
    private protected Inst(Operation op) => Op = op;

    /// <summary>The operation.</summary>
    public Operation Op { get; }

    internal override Graph GraphOrNull => Op.Graph;

    /// <summary>Its first output.</summary>
    public static implicit operator Output(Inst inst) => Require.NotNull(inst).ToOutput();

    /// <inheritdoc/>
    public override Output ToOutput() => Op.OutputAt(0);

    /// <summary>The operation's name.</summary>
    public override string ToString() => Op.Name;
}
