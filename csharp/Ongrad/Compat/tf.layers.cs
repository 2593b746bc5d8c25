namespace Ongrad.Compat;

public static partial class tf
{
    /// <summary>Layers as TensorFlow has them: channels last, Glorot-uniform kernels, and biases of zero.</summary>
    public static class layers
    {
        /// <summary>A fully connected layer on the last axis. Its "kernel" is [inputs, units].</summary>
        public static Output dense(
            Operand inputs, int units, Func<Output, Output>? activation = null, bool use_bias = true,
            VariableInitializer? kernel_initializer = null, VariableInitializer? bias_initializer = null,
            bool trainable = true, string? name = null, bool? reuse = null)
        {
            var x = convert_to_tensor(inputs);
            using var scope = ScopeOfVariables.EnterLayer(x.Graph, "dense", name, reuse);
            var y = matmul(x, Weight(x, "kernel", [SizeOf(x, -1), units], kernel_initializer, trainable));
            if (use_bias) y += Weight(x, "bias", [units], bias_initializer ?? new zeros_initializer(), trainable);
            return activation?.Invoke(y) ?? y;
        }

        /// <summary>A convolution of images. Its "kernel" is [height, width, inputs, filters].</summary>
        public static Output conv2d(
            Operand inputs, int filters, Sizes kernel_size, Sizes? strides = null, string padding = "valid",
            string data_format = "channels_last", Sizes? dilation_rate = null, Func<Output, Output>? activation = null,
            bool use_bias = true, VariableInitializer? kernel_initializer = null,
            VariableInitializer? bias_initializer = null, bool trainable = true, string? name = null,
            bool? reuse = null)
        {
            var (x, window) = (convert_to_tensor(inputs), new ImageWindow(padding, data_format));
            var (size, channels) = (window.Pair(kernel_size, "kernel_size"), SizeOf(x, window.HasChannelsLast ? 3 : 1));
            using var scope = ScopeOfVariables.EnterLayer(x.Graph, "conv2d", name, reuse);
            var kernel = Weight(x, "kernel", [size[0], size[1], channels, filters], kernel_initializer, trainable);
            bias_initializer ??= new zeros_initializer();
            var bias = use_bias ? Weight(x, "bias", [filters], bias_initializer, trainable) : null;
            var y = window.Convolve(x, kernel, bias, strides ?? 1, dilation_rate, null);
            return activation?.Invoke(y) ?? y;
        }

        /// <inheritdoc cref="nn.max_pool"/>
        public static Output max_pooling2d(
            Operand inputs, Sizes pool_size, Sizes strides, string padding = "valid",
            string data_format = "channels_last", string? name = null) =>
            nn.max_pool(inputs, pool_size, strides, padding, data_format, name);

        /// <inheritdoc cref="nn.avg_pool"/>
        public static Output average_pooling2d(
            Operand inputs, Sizes pool_size, Sizes strides, string padding = "valid",
            string data_format = "channels_last", string? name = null) =>
            nn.avg_pool(inputs, pool_size, strides, padding, data_format, name);

        /// <summary>Joins all the axes after the first.</summary>
        public static Output flatten(Operand inputs, string? name = null) =>
            Layers.Flatten(convert_to_tensor(inputs), name);

        /// <summary>Dropout where training holds, which is a bool or a tensor, and false by default.</summary>
        public static Output dropout(
            Operand inputs, double rate = 0.5, Operand? training = null, string? name = null) =>
            Ops.Dropout(convert_to_tensor(inputs), (float)rate, training ?? false, name: name);

        /// <summary>Normalizes with the batch's statistics where training holds, and else with moving ones.</summary>
        /// <remarks>
        /// The moving statistics change with each optimizer's update of "gamma" or "beta", unless the script has asked
        /// for <see cref="GraphKeys.UPDATE_OPS"/>, to run those itself.
        /// </remarks>
        public static Output batch_normalization(
            Operand inputs, int axis = -1, double momentum = 0.99, double epsilon = 1e-3, bool center = true,
            bool scale = true, Operand? training = null, bool trainable = true, string? name = null, bool? reuse = null)
        {
            var x = convert_to_tensor(inputs);
            TensorShape channels = [SizeOf(x, axis)];
            using var scope = ScopeOfVariables.EnterLayer(x.Graph, "batch_normalization", name, reuse);
            var gamma = scale ? Weight(x, "gamma", channels, new ones_initializer(), trainable) : null;
            var beta = center ? Weight(x, "beta", channels, new zeros_initializer(), trainable) : null;
            var normalization = new BatchNormalization(
                x, axis, Weight(x, "moving_mean", channels, new zeros_initializer(), trainable: false),
                Weight(x, "moving_variance", channels, new ones_initializer(), trainable: false));
            if (training is not null && !(training is Literal flag && !flag.Value.ToScalar<bool>()))
            {
                var update = normalization.UseBatchWhere(training, momentum, trainable);
                GraphVariable[] weights = [.. new[] { gamma, beta }.OfType<GraphVariable>()];
                if (update is not null) ScriptState.Of(x.Graph).AddStatistics(update, weights);
            }
            return normalization.Apply(gamma, beta, epsilon);
        }

        private static GraphVariable Weight(
            Output x, string name, TensorShape shape, VariableInitializer? initializer, bool trainable) =>
            ScopeOfVariables.Current(x.Graph).GetVariable(x.Graph, name, shape, x.DType, initializer, trainable);

        private static long SizeOf(Output x, int axis) => x.Shape?.ElementAtOrDefault(axis < 0 ? ^-axis : axis)
            ?? throw new InvalidArgumentException(
                $"'{x}' has the shape {x.get_shape()}; the layer's variables need the size of its axis {axis}");
    }
}
