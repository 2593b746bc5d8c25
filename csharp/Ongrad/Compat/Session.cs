using System.Collections;
using System.Runtime.CompilerServices;

namespace Ongrad.Compat;

/// <summary>Runs a graph. The graph holds the variables, so all its sessions share them.</summary>
public sealed class Session(Graph? graph = null) : IDisposable
{
    private volatile bool _isClosed;

    /// <summary>What it runs: by default, the default graph.</summary>
    public Graph graph { get; } = graph ?? tf.get_default_graph();

    /// <summary>A number for a scalar, a <see cref="Tensor"/> for other tensors, and null for an operation.</summary>
    /// <param name="fetches">
    /// A tensor, an operation or a tensor's name. A list or a tuple of fetches gives an array of results, and a
    /// dictionary gives a dictionary.
    /// </param>
    /// <param name="feed_dict">From tensors, or their names, to tensors, arrays or numbers.</param>
    public dynamic run(object fetches, IDictionary? feed_dict = null)
    {
        ObjectDisposedException.ThrowIf(_isClosed, this);
        var wanted = new List<IFetch>();
        var rebuild = Collect(fetches, wanted);
        var feeds = new Feeds();
        foreach (DictionaryEntry entry in feed_dict ?? new Hashtable())
        {
            var fed = entry.Key is string name ? graph.GetOutput(name) : Loose.Operand(entry.Key, "a key").ToOutput();
            feeds[fed] = Loose.Value(entry.Value, fed.DType, $"the feed of '{fed}'");
        }
        ScriptState.Of(graph).NoteFirstValues();
        return rebuild(graph.Run(wanted, feeds))!;
    }

    /// <summary>The same, for a list such as [train, loss].</summary>
    public dynamic run(IEnumerable<object> fetches, IDictionary? feed_dict = null) => run((object)fetches, feed_dict);

    /// <summary>Runs the action with this session's graph as the default, and then closes the session.</summary>
    public void UseSelf(Action<Session> action)
    {
        using (this)
        using (graph.as_default())
        {
            Require.NotNull(action)(this);
        }
    }

    /// <summary>Later runs throw. The graph stays.</summary>
    public void close() => _isClosed = true;

    /// <inheritdoc cref="close"/>
    public void Dispose() => close();

    /// <summary>Lists the fetches, and gives a function that puts the run's results in their places.</summary>
    private Func<IReadOnlyList<Tensor>, object?> Collect(object? fetches, List<IFetch> wanted)
    {
        switch (fetches)
        {
            case string name:
                var output = name.Contains(':') ? graph.GetOutput(name) : null;
                var operation = output?.Operation ?? graph.Operations.FirstOrDefault(each => each.Name == name)
                    ?? throw new UnknownNameException($"there is no operation '{name}'");
                return Collect(output ?? (object)operation, wanted);
            case IFetch fetch:
                var position = wanted.Count;
                wanted.Add(fetch);
                return results => fetch is Operation ? null : Plain(results[position]);
            case IDictionary map:
                var entries = map.Keys.Cast<object>().ToDictionary(key => key, key => Collect(map[key], wanted));
                return results => entries.ToDictionary(entry => entry.Key, entry => entry.Value(results));
            case ITuple tuple:
                return Collect(Enumerable.Range(0, tuple.Length).Select(index => tuple[index]), wanted);
            case IEnumerable items:
                var parts = items.Cast<object?>().Select(item => Collect(item, wanted)).ToArray();
                return results => Array.ConvertAll(parts, part => part(results));
            default:
                throw Loose.WrongType(fetches, "a fetch");
        }
    }

    private static object Plain(Tensor result) => !result.Shape.IsEmpty ? result : result.DType switch
    {
        DType.Float32 => (object)result.ToScalar<float>(), // Without the cast, each number would become a Tensor.
        DType.Float64 => result.ToScalar<double>(),
        DType.Int32 => result.ToScalar<int>(),
        DType.Int64 => result.ToScalar<long>(),
        DType.Bool => result.ToScalar<bool>(),
        _ => result,
    };
}
