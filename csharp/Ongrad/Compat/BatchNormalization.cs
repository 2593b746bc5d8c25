namespace Ongrad.Compat;

/// <summary>TensorFlow's batch normalization, whose mode is a tensor and whose update is an operation.</summary>
internal sealed class BatchNormalization
{
    private readonly Output _x;
    private readonly GraphVariable _movingMean, _movingVariance;
    private readonly long[] _otherAxes;
    private readonly bool _isFused;
    private Output _mean, _variance;

    public BatchNormalization(Output x, int axis, GraphVariable movingMean, GraphVariable movingVariance)
    {
        var rank = x.Shape!.Count;
        var channels = axis < 0 ? axis + rank : axis;
        _otherAxes = [.. Enumerable.Range(0, rank).Where(each => each != channels).Select(each => (long)each)];
        _isFused = (rank, channels) is (4, 1 or 3);
        (_x, _movingMean, _movingVariance) = (x, movingMean, movingVariance);
        (_mean, _variance) = (movingMean, movingVariance);
    }

    /// <summary>Gives the operation that moves the statistics, or null for a frozen layer.</summary>
    public Operation? UseBatchWhere(Operand training, double momentum, bool trainable)
    {
        var mean = tf.reduce_mean(_x, _otherAxes);
        var variance = tf.reduce_mean(tf.square(_x - Spread(mean)), _otherAxes);
        (_mean, _variance) = (Ops.Where(training, mean, _movingMean), Ops.Where(training, variance, _movingVariance));
        if (!trainable) return null;
        if (_isFused) // TensorFlow's kernel for images keeps the unbiased variance.
        {
            var count = tf.cast(Ops.Size(_x) / Ops.Size(mean), _x.DType);
            variance = variance * count / tf.maximum(count - 1, 1);
        }
        // A reused layer writes its statistics again, and the graph needs an order for two writes to one variable.
        var lastMoves = ScriptState.Of(_x.Graph).LastMoves;
        using var order = _x.Graph.ControlDependencies(lastMoves.TryGetValue(_movingMean, out var last) ? [last] : []);
        return lastMoves[_movingMean] = _x.Graph.Group([Move(_movingMean, mean), Move(_movingVariance, variance)]);

        Operation Move(GraphVariable moving, Output current) =>
            moving.Assign(Ops.Where(training, moving - (moving - current) * (1 - momentum), moving)).Operation;
    }

    public Output Apply(Output? gamma, Output? beta, double epsilon)
    {
        var factor = tf.rsqrt(_variance + epsilon);
        var y = (_x - Spread(_mean)) * Spread(gamma is null ? factor : factor * gamma);
        return beta is null ? y : y + Spread(beta);
    }

    private Output Spread(Output perChannel) => Ops.Unsqueeze(perChannel, _otherAxes);
}
