//! Trains a classifier of 28 x 28 images to tell a bright top half from a bright bottom half.
//!
//! Usage: train MODEL.onnx TRAINED.onnx

use ongrad::{Batch, DataLoader, Model, Tensor, Trainer, loss::CrossEntropy, optim::AdamW};

const ROWS: usize = 16;
const PIXELS: usize = 28 * 28;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let [_, source, trained] = &arguments[..] else { return Err("usage: train MODEL.onnx TRAINED.onnx".into()) };

    let labels: Vec<i64> = (0..ROWS as i64).map(|row| row % 2).collect();
    let image = |&label| (0..PIXELS).map(move |pixel| f32::from(i64::from(pixel < PIXELS / 2) == label));
    let images: Vec<f32> = labels.iter().flat_map(image).collect();
    let x = Tensor::from_slice(&[ROWS, 1, 28, 28], &images)?;
    let data = Batch::new([("x", x)], Tensor::from_slice(&[ROWS], &labels)?)?;

    let model = Model::load(source)?;
    let trainer = Trainer::new(&model, CrossEntropy::new(), &AdamW::new(0.001).build()?)?;
    let losses = trainer.fit(&DataLoader::new(&data)?, 30)?.step_losses;
    println!("loss after {} steps: {:.4}", losses.len(), losses[losses.len() - 1]);
    Ok(model.save(trained)?)
}
