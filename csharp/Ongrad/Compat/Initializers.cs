namespace Ongrad.Compat;

/// <summary>How a variable of <see cref="tf.get_variable"/> or of a layer gets its first value.</summary>
public abstract class VariableInitializer
{
    private protected VariableInitializer(Func<TensorShape, DType, Output> build) => Build = build;

    internal Func<TensorShape, DType, Output> Build { get; }
}

/// <summary>All zeros.</summary>
public sealed class zeros_initializer() : VariableInitializer((shape, dtype) => tf.zeros(shape, dtype));

/// <summary>All ones.</summary>
public sealed class ones_initializer() : VariableInitializer((shape, dtype) => tf.ones(shape, dtype));

/// <summary>One number for every element, or an array with a number for each.</summary>
public sealed class constant_initializer(object value)
    : VariableInitializer((shape, dtype) => tf.constant(value, dtype, shape));

/// <summary>A uniform distribution.</summary>
public sealed class random_uniform_initializer(double minval = 0, double maxval = 1, int? seed = null)
    : VariableInitializer((shape, dtype) => tf.random_uniform(shape, minval, maxval, dtype, seed));

/// <summary>A normal distribution.</summary>
public sealed class random_normal_initializer(double mean = 0, double stddev = 1, int? seed = null)
    : VariableInitializer((shape, dtype) => tf.random_normal(shape, mean, stddev, dtype, seed));

/// <summary>A normal distribution, cut at two standard deviations.</summary>
public sealed class truncated_normal_initializer(double mean = 0, double stddev = 1, int? seed = null)
    : VariableInitializer((shape, dtype) => tf.truncated_normal(shape, mean, stddev, dtype, seed));

/// <summary>Uniform with a variance of 2 / (inputs + outputs), for a shape of [..., inputs, outputs].</summary>
public sealed class glorot_uniform_initializer(int? seed = null)
    : VariableInitializer((shape, dtype) => tf.random_uniform(shape, -Bound(shape), Bound(shape), dtype, seed))
{
    private static double Bound(TensorShape shape)
    {
        var fans = shape.KnownSizes switch
        {
            [] => 2,
            [var length] => 2 * length,
            [.. var window, var inputs, var outputs] => window.Aggregate(inputs + outputs, (all, size) => all * size),
        };
        return Math.Sqrt(6.0 / Math.Max(fans, 1));
    }
}
