namespace Ongrad.Compat;

public static partial class tf
{
    /// <summary>Losses that are the mean of their terms.</summary>
    public static class losses
    {
        /// <summary>The mean of the squared differences.</summary>
        public static Output mean_squared_error(Operand labels, Operand predictions) =>
            reduce_mean(square(subtract(predictions, LabelsFor(predictions, labels))));

        /// <summary>The mean of the absolute differences.</summary>
        public static Output absolute_difference(Operand labels, Operand predictions) =>
            reduce_mean(abs(subtract(predictions, LabelsFor(predictions, labels))));

        /// <summary>The mean cross-entropy with a distribution for each row.</summary>
        public static Output softmax_cross_entropy(Operand onehot_labels, Operand logits) =>
            reduce_mean(nn.softmax_cross_entropy_with_logits(onehot_labels, logits));

        /// <summary>The mean cross-entropy with the number of a class for each row.</summary>
        public static Output sparse_softmax_cross_entropy(IntegerOperand labels, Operand logits) =>
            reduce_mean(nn.sparse_softmax_cross_entropy_with_logits(labels, logits));

        /// <summary>The mean binary cross-entropy.</summary>
        public static Output sigmoid_cross_entropy(Operand multi_class_labels, Operand logits) =>
            reduce_mean(nn.sigmoid_cross_entropy_with_logits(multi_class_labels, logits));
    }

    // Labels of [n] would otherwise broadcast with outputs of [n, 1].
    private static Output LabelsFor(Operand outputs, Operand labels)
    {
        var predicted = convert_to_tensor(outputs);
        using var graph = predicted.Graph.as_default();
        var given = labels is Literal ? convert_to_tensor(labels, predicted.DType) : cast(labels, predicted.DType);
        var fits = given.Shape is not { } a || predicted.Shape is not { } b
            || (a.Count == b.Count && a.Zip(b, (one, other) => (one ?? other) == (other ?? one)).All(same => same));
        return fits
            ? given
            : throw new InvalidArgumentException(
                $"the labels have the shape {given.get_shape()}; expected {predicted.get_shape()}");
    }
}
