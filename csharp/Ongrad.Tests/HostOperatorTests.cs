namespace Ongrad.Tests;

public static class HostOperatorTests
{
    private static float[,] Row => new float[,] { { 1, 1 } };

    [Test]
    public static void AFileWithAnOperatorOfTheHostLoadsAndTrains()
    {
        RegisterScale(_ => { });
        using var built = ScaledLinear();
        using var model = Model.FromBytes(built.ToBytes());
        Collect();
        AssertClose(model.Run(Row)["y"], 6);
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0.01));
        trainer.Fit([new(Row, new float[1, 1])]);
        AssertClose(model.Weights["w"], 1 - 0.24f, 2 - 0.24f); // The gradient is 2 * 6 * 2.
    }

    [Test]
    public static void AnExceptionReachesTheCallerAsItselfAndChangesNothing()
    {
        var (thrown, failing) = (new FormatException("a NUL \0 and half a pair \ud800"), "");
        RegisterScale(role => _ = role == failing ? throw thrown : role);
        using var model = ScaledLinear();
        using var trainer = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0.01));
        foreach (var role in new[] { "infer", "forward", "backward" })
        {
            failing = role;
            Assert.AreSame(thrown, Assert.Throws<FormatException>(() => trainer.Step(Row, new float[1, 1])), role);
            Assert.AreSame(thrown, Assert.Throws<FormatException>(() => trainer.Fit([new(Row, new float[1, 1])])));
            Assert.IsNull(trainer.LastHistory);
            AssertClose(model.Weights["w"], 1, 2);
        }
        failing = "";
        Assert.AreEqual((36.0, 1L), (trainer.Step(Row, new float[1, 1]), trainer.StepCount));
    }

    [Test]
    public static void WrongAnswersAndNamesAreRefused()
    {
        using var graph = new Graph();
        var w = graph.Variable("w", Floats(1, 2));
        Library.RegisterOperator(
            "test", "Short", (types, _) => [new(DType.Float32, types[0].Shape.AsSpan())], (_, _) => [1f]);
        var y = graph.Add("test.Short", [w]).Outputs[0];
        AssertThrows<InvalidArgumentException>("expected float32 [2]", () => graph.Run(y));
        Assert.Throws<NoGradientException>(() => graph.Run(graph.Gradients([y], [w])[0]));
        Library.RegisterOperator("test", "Null", (_, _) => null!, (inputs, _) => inputs);
        AssertThrows<InvalidArgumentException>("gave null", () => graph.Add("test.Null", [w]));
        AssertThrows<InvalidArgumentException>(
            "standard", () => Library.RegisterOperator("test", "Relu", (types, _) => types, (inputs, _) => inputs));
    }

    private static void RegisterScale(Action<string> called)
    {
        Tensor Scaled(string role, Tensor x, TensorMap attributes)
        {
            called(role);
            var factor = attributes["factor"].ToScalar<float>();
            return Tensor.From(Array.ConvertAll(x.ToArray<float>(), each => each * factor), x.Shape.AsSpan());
        }
        Library.RegisterOperator(
            "test", "Scale",
            infer: (types, _) =>
            {
                called("infer");
                return types;
            },
            forward: (inputs, attributes) => [Scaled("forward", inputs[0], attributes)],
            backward: (_, _, gradients, attributes) => [Scaled("backward", gradients[0], attributes)]);
    }

    private static Model ScaledLinear()
    {
        using var graph = new Graph();
        var x = graph.Input("x", DType.Float32, [null, 2]);
        var product = Ops.MatMul(x, graph.Variable("w", new float[,] { { 1 }, { 2 } }));
        var scale = graph.Add("test.Scale", [product], new() { ["factor"] = 2f });
        return graph.ToModel([x], scale.Outputs, new() { OutputNames = ["y"] });
    }
}
