namespace Ongrad;

/// <summary>What a run can be asked for: a tensor of the graph, or an <see cref="Operation"/>.</summary>
public interface IFetch
{
    internal Part Part { get; }
}
