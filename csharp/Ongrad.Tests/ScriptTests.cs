using Ongrad.Compat;

namespace Ongrad.Tests;

/// <summary>Scripts for TensorFlow 1, as users of LostTech's binding write them.</summary>
public static class ScriptTests
{
    [Test]
    public static void AConvolutionalNetworkTellsRowsFromColumns()
    {
        var (pictures, kinds) = (new float[8, 16], new int[8]);
        for (var i = 0; i < 32; i++)
        {
            var (line, along, kind) = (i / 4 % 4, i % 4, i / 16);
            (pictures[i / 4, kind == 0 ? 4 * line + along : 4 * along + line], kinds[i / 4]) = (1, kind);
        }

        tf.reset_default_graph();
        tf.set_random_seed(1);
        var pixels = tf.placeholder(tf.float32, new TensorShape(null, 16), name: "pixels");
        var labels = tf.placeholder(tf.int64, new TensorShape([null]));
        var training = tf.placeholder_with_default(false, new TensorShape());
        var net = tf.layers.conv2d(tf.reshape(pixels, [-1, 4, 4, 1]), filters: 8, kernel_size: 3, padding: "same");
        net = tf.nn.relu(tf.layers.batch_normalization(net, momentum: 0.8, training: training));
        net = tf.layers.flatten(tf.layers.max_pooling2d(net, pool_size: 2, strides: 2));
        net = tf.layers.dropout(tf.layers.dense(net, 16, activation: tf.tanh_fn), rate: 0.1, training: training);
        var weights = tf.Variable(tf.truncated_normal(new TensorShape(16, 2), stddev: 0.1), name: "weights");
        var logits = tf.matmul(net, weights) + new Variable(tf.zeros(new[] { 2 }));
        var loss = tf.losses.sparse_softmax_cross_entropy(labels, logits);
        var accuracy = tf.reduce_mean(tf.cast(tf.equal(tf.argmax(logits, 1), labels), tf.float32));
        var step = tf.Variable(0, trainable: false);
        var train = new AdamOptimizer(learning_rate: 0.01).minimize(loss, global_step: step);

        new Session().UseSelf(session =>
        {
            session.run(tf.global_variables_initializer());
            var feed = new PythonDict<object, object> { [pixels] = pictures, [labels] = kinds, [training] = true };
            for (var i = 0; i < 60; i++) session.run([train, loss], feed_dict: feed);
            feed.Remove(training);
            float lastLoss = session.run(loss, feed);
            Assert.Less(lastLoss, 0.05f);
            Assert.AreEqual(new object[] { 1f, 60 }, (object)session.run((accuracy, step), feed));
        });
    }

    [Test]
    public static void AdamAddsEpsilonBeforeTheBiasCorrectionAndMovesEveryRow() => InNewGraph(session =>
    {
        var (table, row) = (tf.Variable(new[] { 1.0, 2.0 }), tf.placeholder(tf.int32, []));
        var adam = new AdamOptimizer(0.1, epsilon: 0.5);
        var train = adam.minimize(tf.square(tf.nn.embedding_lookup(table, row)));
        double[] w = [1, 2], m = [0, 0], v = [0, 0];
        for (var t = 1; t <= 3; t++)
        {
            train.run(new Feeds { [row] = t % 2 });
            for (var i = 0; i < 2; i++)
            {
                var g = i == t % 2 ? 2 * w[i] : 0;
                (m[i], v[i]) = (0.9 * m[i] + 0.1 * g, 0.999 * v[i] + 0.001 * g * g);
                var rate = 0.1 * Math.Sqrt(1 - Math.Pow(0.999, t)) / (1 - Math.Pow(0.9, t));
                w[i] -= rate * m[i] / (Math.Sqrt(v[i]) + 0.5);
            }
        }
        Assert.That(table.PythonObject.Value.ToArray<double>(), Is.EqualTo(w).Within(1e-12));
        Assert.That(adam.get_slot(table, "m")!.PythonObject.Value.ToArray<double>(), Is.EqualTo(m).Within(1e-12));
        Assert.AreEqual(new[] { "m", "step", "v" }, adam.get_slot_names());

        session.run(tf.global_variables_initializer());
        Assert.AreEqual(new[] { 1.0, 2.0 }, table.PythonObject.Value.ToArray<double>());
        Assert.AreEqual(new[] { 0.0, 0.0 }, adam.get_slot(table, "v")!.PythonObject.Value.ToArray<double>());
    });

    [Test]
    public static void StatisticsMoveOnceWithEachUpdate()
    {
        (int[], bool, float)[] cases = [([2, 1], false, 1), ([2, 1, 1, 1], true, 2)]; // unbiased for images
        foreach (var (shape, asks, variance) in cases)
        {
            InNewGraph(session =>
            {
                var training = tf.placeholder(tf.@bool, []);
                var y = tf.layers.batch_normalization(
                    tf.constant(Floats(1, 3), shape: shape), momentum: 0.5, training: training, name: "n");
                using var updates = tf.control_dependencies(asks ? tf.get_collection(tf.GraphKeys.UPDATE_OPS) : []);
                var train = new GradientDescentOptimizer(0).minimize(y);
                Tensor live = session.run([y, train], new Feeds { [training] = true })[0];
                AssertClose(live, -1 / MathF.Sqrt(1.001f), 1 / MathF.Sqrt(1.001f));
                session.run(train, new Feeds { [training] = false });
                Tensor after = session.run(y, new Feeds { [training] = false });
                AssertClose(after, 0, 2 / MathF.Sqrt((1 + variance) / 2 + 0.001f));
            });
        }
    }

    [Test]
    public static void AReusedNormalizationMovesItsStatisticsForEachUse() => InNewGraph(session =>
    {
        Output Normalized(float[] rows, bool training, bool reuse) => tf.layers.batch_normalization(
            tf.constant(rows, shape: [2, 1]), momentum: 0.5, epsilon: 0, training: training, name: "n", reuse: reuse);
        var both = Normalized([1, 3], true, reuse: false) + Normalized([2, 8], true, reuse: true);
        session.run(new GradientDescentOptimizer(0).minimize(both));
        AssertValue(Normalized([3, 8], false, reuse: true), 0, MathF.Sqrt(5)); // mean 0, 1, 3; variance 1, 1, 5
    });

    [Test]
    public static void TheScriptAloneDecidesWhetherDropoutIsLive() => InNewGraph(session =>
    {
        var (ones, training) = (tf.Variable(tf.ones([1000])), tf.placeholder(tf.@bool));
        var keep = tf.placeholder(tf.float32);
        Output[] dropped = [tf.layers.dropout(ones), tf.layers.dropout(ones, 0.5, training), tf.nn.dropout(ones, keep)];
        var train = new GradientDescentOptimizer(0).minimize(dropped[0] + dropped[1] + dropped[2]);
        var smallest = Array.ConvertAll(dropped, each => tf.reduce_min(each));
        object whileUpdating = session.run((smallest, train), new Feeds { [training] = false, [keep] = 1 })[0];
        Assert.AreEqual(Floats(1, 1, 1), whileUpdating);
        Assert.AreEqual(Floats(1, 0, 0), (object)session.run(smallest, new Feeds { [training] = true, [keep] = 0.5 }));
    });

    [Test]
    public static void ImagesHaveTheirChannelsLastAndArePaddedAtTheEnd() => InNewGraph(_ =>
    {
        var image = tf.constant(Floats(1, 10, 2, 20, 3, 30), shape: [1, 1, 3, 2]);
        var kernel = new constant_initializer(Floats(1, 0, 0, 1)); // channel 0 of a pixel, and channel 1 of the next
        AssertValue(tf.layers.conv2d(image, 1, (1, 2), padding: "same", kernel_initializer: kernel), 21, 32, 3);
        AssertValue(tf.layers.conv2d(image, 1, [1, 2], kernel_initializer: kernel), 21, 32);
        AssertValue(tf.nn.avg_pool(image, [1, 1, 2, 1], [1, 1, 2, 1], "SAME"), 1.5f, 15, 3, 30);
        AssertValue(tf.layers.max_pooling2d(-image, 2, 2, "same"), -1, -10, -3, -30);
        AssertThrows<UnsupportedException>("padding", () => tf.layers.conv2d(image, 1, 1, padding: "causal"));
        AssertThrows<UnsupportedException>("rows and columns", () => tf.nn.max_pool(image, [1, 1, 1, 2], 1, "VALID"));
    });

    [Test]
    public static void LayersDrawGlorotKernelsAndShareThemByName() => InNewGraph(_ =>
    {
        var x = tf.placeholder(tf.float32, [null, 8, 8, 10]);
        tf.layers.conv2d(x, 20, 3);
        tf.layers.conv2d(x, 20, 3);
        tf.layers.conv2d(x, 20, 3, name: "conv2d_1", reuse: true);
        Assert.AreEqual(
            new[] { "conv2d/kernel:0", "conv2d/bias:0", "conv2d_1/kernel:0", "conv2d_1/bias:0" },
            tf.trainable_variables().Select(variable => variable.name));
        var kernels = tf.trainable_variables().Select(each => each.PythonObject.Value.ToArray<float>()).ToArray();
        Assert.AreEqual(Math.Sqrt(6.0 / (9 * 10 + 9 * 20)), kernels[0].Max(), 1e-3);
        Assert.AreNotEqual(kernels[0], kernels[2]);
        new variable_scope("conv2d", reuse: true).UseSelf(
            _ => Assert.AreEqual("(3, 3, 10, 20)", $"{tf.get_variable("kernel").get_shape()}"));
        AssertThrows<InvalidArgumentException>("reuse", () => tf.layers.conv2d(x, 20, 3, name: "conv2d"));
        var cut = tf.Variable(tf.truncated_normal([9999])).PythonObject.Value.ToArray<float>();
        Assert.AreEqual(0.774, cut.Average(z => z * z), 0.03); // the variance of a normal that is cut at 2
    });

    [Test]
    public static void OperationsKeepTensorFlowsDefaults() => InNewGraph(session =>
    {
        var x = tf.constant(new float[,] { { 1, 4 }, { 3, 2 } }, name: "x");
        object[] scalars = session.run((tf.constant(0.5), tf.divide(7, 2), tf.add(2, 3), tf.constant(-7) / 2));
        Assert.IsTrue(scalars is [0.5f, 3.5, 5, -3]);
        AssertValue(tf.cast(tf.argmax(x), tf.float32), 1, 0);
        AssertValue(tf.reduce_sum(x, 1), 5, 5);
        AssertValue(tf.matmul(x, x, transpose_a: true), 10, 10, 10, 20);
        AssertValue(tf.where(new[] { true, false }, x, tf.zeros_like(x)), 1, 4, 0, 0);
        AssertValue(tf.one_hot(new[] { 1, -1 }, 2), 0, 1, 0, 0);
        AssertValue(tf.reshape(tf.stack([x, -x], 2), tf.constant(new[] { -1 })), 1, -1, 4, -4, 3, -3, 2, -2);
        AssertValue(tf.gradients(tf.clip_by_value(x, 2, 3), x)[0]!, 0, 0, 1, 1);
        AssertValue(tf.nn.dropout(x, keep_prob: 1), 1, 4, 3, 2);
        var extreme = tf.losses.sigmoid_cross_entropy(new[] { 1, 0 }, tf.constant(Floats(0, 200)));
        AssertValue(extreme, (MathF.Log(2) + 200) / 2);
        AssertValue(tf.losses.softmax_cross_entropy(tf.one_hot(new[] { 0 }, 4), tf.zeros([1, 4])), MathF.Log(4));
        AssertClose((Tensor)session.run(new Dictionary<string, object> { ["k"] = "x:0" })["k"], 1, 4, 3, 2);
        AssertThrows<InvalidArgumentException>("labels", () => tf.losses.mean_squared_error(Floats(1, 2), x));
        AssertThrows<InvalidArgumentException>(
            "labels", () => tf.nn.sigmoid_cross_entropy_with_logits(Floats(1, 0), tf.zeros([2, 1])));
        AssertThrows<InvalidArgumentException>(
            "labels", () => tf.nn.softmax_cross_entropy_with_logits(Floats(1, 0), x));
        AssertThrows<InvalidArgumentException>("cannot hold", () => tf.constant(0.5, tf.int32));
        AssertThrows<UnsupportedException>("'losses'", () => tf.get_collection("losses"));
    });

    private static void AssertValue(Output tensor, params float[] expected) =>
        AssertClose(tensor.Graph.Run(tensor), expected);

    private static void InNewGraph(Action<Session> script)
    {
        using var graph = new Graph();
        new Session(graph).UseSelf(script);
    }
}
