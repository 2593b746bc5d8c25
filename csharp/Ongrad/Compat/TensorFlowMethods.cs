using System.Collections;

namespace Ongrad.Compat;

/// <summary>The methods that TensorFlow's graphs, tensors and operations have.</summary>
public static class TensorFlowMethods
{
    /// <summary>Until the result is disposed, <see cref="tf"/> builds in this graph.</summary>
    public static IDisposable as_default(this Graph graph) => tf.MakeDefault(Require.NotNull(graph));

    /// <summary>Computes one tensor, as <see cref="Session.run(object, IDictionary)"/> does.</summary>
    public static dynamic eval(this IGraphNodeBase tensor, IDictionary? feed_dict = null, Session? session = null)
    {
        var output = Require.NotNull(tensor).ToOutput();
        return (session ?? new Session(output.Graph)).run(output, feed_dict);
    }

    /// <summary>Runs one operation.</summary>
    public static void run(this Operation operation, IDictionary? feed_dict = null, Session? session = null) =>
        _ = (object?)(session ?? new Session(Require.NotNull(operation).Graph)).run(operation, feed_dict);

    /// <summary>What is known of the tensor's shape before a run.</summary>
    public static TensorShape get_shape(this IGraphNodeBase tensor) =>
        new(Require.NotNull(tensor).ToOutput().Shape?.ToArray());
}
