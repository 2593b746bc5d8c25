// Trains a classifier of 28 x 28 images to tell a bright top half from a bright bottom half.
// Usage: Train MODEL.onnx TRAINED.onnx
using Ongrad;

const int Rows = 16, Side = 28;
var images = new float[Rows, 1, Side, Side];
var labels = new long[Rows];
for (var row = 0; row < Rows; row++)
{
    labels[row] = row % 2;
    var firstBright = labels[row] == 1 ? 0 : Side / 2;
    for (var pixel = 0; pixel < Side * Side / 2; pixel++) images[row, 0, firstBright + pixel / Side, pixel % Side] = 1;
}

using var model = Model.Load(args[0]);
using var trainer = new Trainer(model, Loss.CrossEntropy(), new AdamW(learningRate: 1e-3));
using var loader = new DataLoader(images, labels, batchSize: Rows);
var losses = trainer.Fit(loader, epochs: 30).StepLosses;
Console.WriteLine($"loss after {losses.Count} steps: {losses[^1]:F4}");
model.Save(args[1]);
