namespace Ongrad.Compat;

public static partial class tf
{
    /// <summary>The operations of neural networks.</summary>
    public static class nn
    {
        /// <summary><see cref="relu"/>, as a layer's activation.</summary>
        public static Func<Output, Output> relu_fn => x => relu(x);

        /// <summary><see cref="elu"/>, as a layer's activation.</summary>
        public static Func<Output, Output> elu_fn => x => elu(x);

        /// <summary><see cref="leaky_relu"/>, as a layer's activation.</summary>
        public static Func<Output, Output> leaky_relu_fn => x => leaky_relu(x);

        /// <summary><see cref="softplus"/>, as a layer's activation.</summary>
        public static Func<Output, Output> softplus_fn => x => softplus(x);

        /// <summary><see cref="softmax"/>, as a layer's activation.</summary>
        public static Func<Output, Output> softmax_fn => x => softmax(x);

        /// <summary><see cref="sigmoid"/>, as a layer's activation.</summary>
        public static Func<Output, Output> sigmoid_fn => x => sigmoid(x);

        /// <summary><see cref="tanh"/>, as a layer's activation.</summary>
        public static Func<Output, Output> tanh_fn => x => tanh(x);

        /// <summary>max(features, 0).</summary>
        public static Output relu(Operand features, string? name = null) => Unary("Relu", features, name);

        /// <summary>features above 0, and exp(features) - 1 elsewhere.</summary>
        public static Output elu(Operand features, string? name = null) => Unary("Elu", features, name);

        /// <summary>log(1 + exp(features)).</summary>
        public static Output softplus(Operand features, string? name = null) => Unary("Softplus", features, name);

        /// <summary>features above 0, and alpha * features elsewhere.</summary>
        public static Output leaky_relu(Operand features, double alpha = 0.2, string? name = null) =>
            Ops.LeakyRelu(convert_to_tensor(features), new() { Alpha = (float)alpha }, name);

        /// <inheritdoc cref="tf.sigmoid"/>
        public static Output sigmoid(Operand x, string? name = null) => tf.sigmoid(x, name);

        /// <inheritdoc cref="tf.tanh"/>
        public static Output tanh(Operand x, string? name = null) => tf.tanh(x, name);

        /// <summary>Probabilities along an axis.</summary>
        public static Output softmax(Operand logits, int axis = -1, string? name = null) =>
            Ops.Softmax(convert_to_tensor(logits), new() { Axis = axis }, name);

        /// <summary>The logarithm of <see cref="softmax"/>.</summary>
        public static Output log_softmax(Operand logits, int axis = -1, string? name = null) =>
            Ops.LogSoftmax(convert_to_tensor(logits), new() { Axis = axis }, name);

        /// <summary>Adds a vector along the last axis.</summary>
        public static Output bias_add(Operand value, Operand bias, string? name = null) => add(value, bias, name);

        /// <summary>The rows of a table.</summary>
        public static Output embedding_lookup(Operand @params, IntegerOperand ids, string? name = null) =>
            gather(@params, ids, name);

        /// <summary>In every run, zeroes a share of the elements and scales up the others.</summary>
        public static Output dropout(Operand x, Operand? keep_prob = null, string? name = null, Operand? rate = null)
        {
            if (keep_prob is null == rate is null)
                throw new InvalidArgumentException("dropout needs either keep_prob or rate");
            using (GraphOf(x).as_default())
            {
                return Ops.Dropout(convert_to_tensor(x), rate ?? subtract(1.0, keep_prob!), true, name: name);
            }
        }

        /// <summary>A convolution of images with a filter of [height, width, inputs, outputs].</summary>
        public static Output conv2d(
            Operand input, Operand filter, Sizes strides, string padding, string data_format = "NHWC",
            Sizes? dilations = null, string? name = null) =>
            new ImageWindow(padding, data_format).Convolve(
                convert_to_tensor(input), filter, null, strides, dilations, name);

        /// <summary>The largest element of each window.</summary>
        public static Output max_pool(
            Operand value, Sizes ksize, Sizes strides, string padding, string data_format = "NHWC",
            string? name = null) =>
            new ImageWindow(padding, data_format).Pool("MaxPool", convert_to_tensor(value), ksize, strides, name);

        /// <summary>The mean of each window, without its padding.</summary>
        public static Output avg_pool(
            Operand value, Sizes ksize, Sizes strides, string padding, string data_format = "NHWC",
            string? name = null) =>
            new ImageWindow(padding, data_format).Pool("AveragePool", convert_to_tensor(value), ksize, strides, name);

        /// <summary>Half the sum of the squares.</summary>
        public static Output l2_loss(Operand t, string? name = null) => multiply(reduce_sum(square(t)), 0.5, name);

        /// <summary>For each row, the cross-entropy with a distribution over the last axis.</summary>
        public static Output softmax_cross_entropy_with_logits_v2(
            Operand labels, Operand logits, string? name = null) =>
            negative(reduce_sum(multiply(LabelsFor(logits, labels), log_softmax(logits)), -1), name);

        /// <summary>The same, with no gradient for the labels.</summary>
        public static Output softmax_cross_entropy_with_logits(Operand labels, Operand logits, string? name = null) =>
            softmax_cross_entropy_with_logits_v2(labels is Literal ? labels : stop_gradient(labels), logits, name);

        /// <summary>For each row, the cross-entropy with the number of a class.</summary>
        public static Output sparse_softmax_cross_entropy_with_logits(
            IntegerOperand labels, Operand logits, string? name = null)
        {
            var scores = convert_to_tensor(logits);
            if (scores.Shape?.Count is > 2 and int rank)
                scores = transpose(scores, [0, rank - 1, .. Axes(1, rank - 1)]);
            return Ops.SoftmaxCrossEntropyLoss(scores, labels, null, new() { Reduction = "none" }, name);
        }

        /// <summary>For each element, the binary cross-entropy.</summary>
        public static Output sigmoid_cross_entropy_with_logits(Operand labels, Operand logits, string? name = null) =>
            subtract(softplus(logits), multiply(logits, LabelsFor(logits, labels)), name);
    }
}
