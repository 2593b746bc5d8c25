// Builds a convolutional network, trains it on Fashion-MNIST and saves it. Usage: FashionCnn DATA_DIR OUT.onnx
using System.IO.Compression;
using Ongrad;

var loaders = Array.ConvertAll(["train", "t10k"], part =>
{
    using MemoryStream images = new(), labels = new();
    foreach (var (file, bytes) in new[] { ("images-idx3", images), ("labels-idx1", labels) })
    {
        using var gzip = new GZipStream(File.OpenRead($"{args[0]}/{part}-{file}-ubyte.gz"), CompressionMode.Decompress);
        gzip.CopyTo(bytes);
    }
    var (pixels, classes) = (images.ToArray()[16..], labels.ToArray()[8..]); // after the files' headers
    return new DataLoader(Tensor.From(pixels, [classes.Length, 28, 28]), classes, options: new() { Scale = 1 / 255.0 });
});

using var graph = new Graph(seed: 0);
var image = graph.Input("image", DType.Float32, [null, 1, 28, 28]);
var h = Layers.Conv(image, 32, 3, padding: 1, bias: false, name: "conv1");
h = Layers.MaxPool(Ops.Relu(Layers.BatchNorm(h, name: "norm1")), 2);
h = Layers.Conv(h, 64, 3, padding: 1, bias: false, name: "conv2");
h = Layers.MaxPool(Ops.Relu(Layers.BatchNorm(h, name: "norm2")), 2);
var logits = Layers.Linear(Layers.Flatten(h), 10, name: "head");

using var model = graph.ToModel([image], [logits], new() { OutputNames = ["logits"] });
using var trainer = new Trainer(model, Loss.CrossEntropy(), new Adam(Schedule.Cosine(2e-3, 2 * loaders[0].Count)));
trainer.Fit(loaders[0], epochs: 2);
model.Save(args[1]);
var scores = trainer.Evaluate(loaders[1], new() { Metrics = [Metric.Accuracy] });
Console.WriteLine($"accuracy {scores["accuracy"]:F4}");
