namespace Ongrad.Compat;

/// <summary>A tensor of a graph. Every <see cref="Operand"/> is one.</summary>
public interface IGraphNodeBase
{
    /// <summary>The tensor that this stands for.</summary>
    Output ToOutput();
}
