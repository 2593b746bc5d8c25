using System.Runtime.InteropServices;

namespace Ongrad.Tests;

/// <summary>Repeats tests/scenario/scenario.py, bit for bit.</summary>
internal static class Scenario
{
    public static int Run(string source, string folder)
    {
        void Write<T>(string name, T[] values) where T : unmanaged =>
            File.WriteAllBytes(Path.Combine(folder, $"{name}.bin"), MemoryMarshal.AsBytes(values.AsSpan()).ToArray());
        void Record(string name, Tensor tensor)
        {
            var bits = tensor.DType switch
            {
                DType.Int64 => MemoryMarshal.AsBytes(tensor.AsSpan<long>()),
                DType.Int32 => MemoryMarshal.AsBytes(tensor.AsSpan<int>()),
                DType.Bool or DType.UInt8 => tensor.Reinterpret(DType.UInt8).AsSpan<byte>(),
                _ => MemoryMarshal.AsBytes(tensor.AsSpan<float>()),
            };
            Write(name, bits.ToArray());
        }

        using var model = Model.Load(source);
        using var loader = new DataLoader(new() { ["x"] = Pattern(20, 1, 28, 28) }, Labels(20), 8, new() { Seed = 3 });

        using var first = new Trainer(model, Loss.CrossEntropy(), new RmsProp(0.001) { Momentum = 0.5 });
        Write("rmsprop_losses", first.Fit(loader, epochs: 2).StepLosses.ToArray());

        var nesterov = new Sgd(Schedule.InversePower(0.01, power: 0.5)) { Momentum = 0.9, Nesterov = true };
        using var second = new Trainer(model, Loss.CrossEntropy(), nesterov);
        Write("nesterov_losses", second.Fit(loader, epochs: 2).StepLosses.ToArray());
        Write("next_rate", [second.LearningRate]);

        using var tape = model.Forward(new() { ["x"] = Pattern(2, 1, 28, 28) }, new() { WithRespectTo = ["x"] });
        Record("logits", tape.Outputs["logits"]);
        var saved = tape.GetSavedTensors();
        for (var index = 0; index < saved.Count; index++) Record($"saved_{index}", saved[index]);
        Record("input_gradient", tape.Backward(new() { ["logits"] = Pattern(2, 10) })["x"]);
        model.Save(Path.Combine(folder, "trained.onnx"));

        using var graph = new Graph();
        var inputs = graph.Input("inputs", DType.Float32, [null, 3]);
        var (low, high) = (graph.Constant(Floats(-0.5f, -0.25f, 0)), graph.Constant(Floats(0.5f, 0.75f, 0.25f)));
        var inst = Ops.FakeQuantWithMinMaxVarsPerChannelGradient(
            graph.Constant(Pattern(5, 3)), inputs, low, high, new() { NumBits = 4 });
        var results = graph.Run(
            [inst.BackpropsWrtInput, inst.BackpropWrtMin, inst.BackpropWrtMax], new() { [inputs] = Pattern(5, 3) });
        Record("backprops_wrt_input", results[0]);
        Record("backprop_wrt_min", results[1]);
        Record("backprop_wrt_max", results[2]);
        return 0;
    }
}
