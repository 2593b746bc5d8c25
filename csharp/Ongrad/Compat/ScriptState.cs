using System.Runtime.CompilerServices;

namespace Ongrad.Compat;

/// <summary>What TensorFlow keeps in a graph's collections, and Ongrad's graph does not.</summary>
internal sealed class ScriptState(Graph graph)
{
    private static readonly ConditionalWeakTable<Graph, ScriptState> All = [];

    private readonly Dictionary<GraphVariable, Tensor> _firstValues = [];
    private readonly List<(Operation Update, GraphVariable[] Weights)> _statistics = [];
    private long _seenOperations;
    private bool _scriptRunsStatistics;

    /// <summary>The variables of get_variable and of layers, by their full names.</summary>
    public Dictionary<string, GraphVariable> SharedVariables { get; } = [];

    /// <summary>For each moving mean, the update of the latest batch normalization that shares it.</summary>
    public Dictionary<GraphVariable, Operation> LastMoves { get; } = [];

    public ScopeOfVariables RootScope { get; } = new("", Reuses: false);

    public static ScriptState Of(Graph graph) => All.GetValue(graph, key => new(key));

    /// <summary>Every variable, with the value that it had before a session first ran with it.</summary>
    public IReadOnlyDictionary<GraphVariable, Tensor> NoteFirstValues()
    {
        lock (_firstValues)
        {
            if (graph.OperationCount == _seenOperations) return _firstValues;
            var operations = graph.Operations;
            var added = operations.Skip((int)_seenOperations).SelectMany(operation => operation.Outputs);
            foreach (var variable in added.OfType<GraphVariable>().Where(each => each.Parts[0] == each))
            {
                _firstValues[variable] = variable.Value;
            }
            _seenOperations = operations.Count;
            return _firstValues;
        }
    }

    /// <summary>Records what moves a batch normalization's statistics, and that layer's trainable variables.</summary>
    public void AddStatistics(Operation update, GraphVariable[] weights) => _statistics.Add((update, weights));

    /// <summary>A script that asks for the updates decides when they run, as it does in TensorFlow.</summary>
    public IList<Operation> HandOverStatistics()
    {
        _scriptRunsStatistics = true;
        return [.. _statistics.Select(layer => layer.Update)];
    }

    /// <summary>Otherwise a layer's statistics move with each update of its variables.</summary>
    public IEnumerable<Operation> StatisticsFor(IEnumerable<Output> trained) =>
        from layer in _statistics
        where !_scriptRunsStatistics && (layer.Weights.Length == 0 || layer.Weights.Intersect(trained).Any())
        select layer.Update;
}
