// Fine-tunes timm's resnet18.a1_in1k, as tests/fine_tuning/export_resnet.py exports it, on Fashion-MNIST.
// It trains on the first 3,200 training images and validates on the next 320, and never opens the test images.
// After Ctrl-C or a loss of power, the same command goes on from its last checkpoint.
using FineTuneResNet;
using Ongrad;

const int TrainingImages = 3200, ValidationImages = 320, BatchSize = 16, Epochs = 1, BatchesPerCheckpoint = 20;
const int BatchesPerEpoch = TrainingImages / BatchSize;

if (args is not [var pretrainedPath, var dataFolder, var tunedPath])
{
    Console.Error.WriteLine("usage: FineTuneResNet RESNET18.onnx FASHION_MNIST_FOLDER TUNED.onnx");
    return 2;
}

var data = new FashionMnist(dataFolder);
using var pretrained = Model.Load(pretrainedPath);
using var freed = pretrained.WithFreeBatch();
using var model = freed.WithHead(FashionMnist.Classes);

// The last stage adapts gently, while the new head learns from nothing. The earlier stages need no backward pass.
var schedule = Schedule.Cosine(2e-4, Epochs * BatchesPerEpoch, new() { WarmupSteps = 10 });
using var trainer = new Trainer(model, Loss.CrossEntropy(), new AdamW(schedule), new()
{
    Train = ["layer4.*", "head.*"],
    Groups = [new(["head.*"]) { LearningRate = 4e-3 }],
    ClipNorm = 1,
});

var checkpoint = Path.ChangeExtension(tunedPath, "checkpoint.safetensors");
var history = trainer.Fit(BatchesOfEpoch, new FitOptions
{
    Epochs = Epochs,
    BatchesPerEpoch = BatchesPerEpoch,
    Validation = data.Batches(Enumerable.Range(TrainingImages, ValidationImages), BatchSize),
    Metrics = [Metric.Accuracy],
    Checkpoint = checkpoint,
    CheckpointEvery = BatchesPerCheckpoint,
    Resume = true,
    OnStep = Report,
});
model.Save(tunedPath);
Console.WriteLine($"validation accuracy: {history.Curves["validation_accuracy"][^1]:F3}");
return 0;

IEnumerable<Batch> BatchesOfEpoch(int epoch)
{
    var rows = Enumerable.Range(0, TrainingImages).ToArray();
    new Random(Seed: epoch).Shuffle(rows); // A resumed epoch must have the same order.
    return data.Batches(rows, BatchSize);
}

static FitDecision Report(TrainingProgress at)
{
    if (at.Step % BatchesPerCheckpoint == 0) Console.WriteLine($"step {at.Step} of {at.TotalSteps}: loss {at.Loss:F3}");
    return FitDecision.Continue;
}
