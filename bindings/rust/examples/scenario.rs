//! One tour of the library, which every language repeats bit for bit.
//!
//! Usage: scenario CNN.onnx FOLDER
//!
//! Each result goes to `FOLDER/<name>.bin` as its raw elements, and the trained model to `FOLDER/trained.onnx`.

use std::path::PathBuf;

use ongrad::loss::CrossEntropy;
use ongrad::optim::{RmsProp, Sgd};
use ongrad::{
    Batch, DataLoader, DataLoaderOptions, DataType, ForwardOptions, Model, Schedule, Scope, Tensor, Trainer, ops,
};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const ROWS: usize = 20;
const CLASSES: usize = 10;

/// Numbers from -1 to 1 that are easy to make in any language.
fn pattern(shape: &[usize]) -> ongrad::Result<Tensor<'static>> {
    let values: Vec<f32> = (0..shape.iter().product()).map(|i: usize| ((i * 37 % 101) as f32 - 50.0) / 50.0).collect();
    Tensor::copy_from_slice(shape, &values)
}

fn list(numbers: &[f64]) -> ongrad::Result<Tensor<'_>> {
    Tensor::from_slice(&[numbers.len()], numbers)
}

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().map(PathBuf::from).collect();
    let [_, source, folder] = &arguments[..] else { return Err("usage: scenario CNN.onnx FOLDER".into()) };
    let record = |name: &str, values: &Tensor<'_>| -> Result<()> {
        Ok(std::fs::write(folder.join(format!("{name}.bin")), values.as_bytes()?)?)
    };

    let model = Model::load(source)?;
    let labels: Vec<i64> = (0..ROWS).map(|row| (row * 7 % CLASSES) as i64).collect();
    let data = Batch::new([("x", pattern(&[ROWS, 1, 28, 28])?)], Tensor::from_slice(&[ROWS], &labels)?)?;
    let loader = DataLoader::with_options(&data, &DataLoaderOptions::new().batch_size(8).seed(3))?;

    let trainer = Trainer::new(&model, CrossEntropy::new(), &RmsProp::new(0.001).momentum(0.5).build()?)?;
    record("rmsprop_losses", &list(&trainer.fit(&loader, 2)?.step_losses)?)?;

    let nesterov = Sgd::new(Schedule::inverse_power(0.01, 0.5)).momentum(0.9).nesterov(true).build()?;
    let trainer = Trainer::new(&model, CrossEntropy::new(), &nesterov)?;
    record("nesterov_losses", &list(&trainer.fit(&loader, 2)?.step_losses)?)?;
    record("next_rate", &Tensor::scalar(trainer.learning_rate()?)?)?;

    let tape = model.forward([("x", pattern(&[2, 1, 28, 28])?)], &ForwardOptions::new().wrt(["x"]))?;
    record("logits", tape.outputs()?.get("logits")?)?;
    for (index, saved) in tape.saved_tensors()?.iter().enumerate() {
        record(&format!("saved_{index}"), saved)?;
    }
    record("input_gradient", tape.backward([("logits", pattern(&[2, CLASSES])?)])?.get("x")?)?;
    model.save(folder.join("trained.onnx"))?;

    let scope = &mut Scope::new_root_scope();
    let inputs = scope.input("inputs", DataType::Float32, Some(&[None, Some(3)]))?;
    let low = scope.constant(&Tensor::from_slice(&[3], &[-0.5_f32, -0.25, 0.0])?)?;
    let high = scope.constant(&Tensor::from_slice(&[3], &[0.5_f32, 0.75, 0.25])?)?;
    let gradients = scope.constant(&pattern(&[5, 3])?)?;
    let builder = ops::FakeQuantWithMinMaxVarsPerChannelGradient::new().num_bits(4);
    let inst = builder.build_instance(gradients, inputs.clone(), low, high, scope)?;
    let fetches = [inst.backprops_wrt_input(), inst.backprop_wrt_min(), inst.backprop_wrt_max()];
    let results = scope.graph().run(fetches, &[(&inputs, &pattern(&[5, 3])?)])?;
    let names = ["backprops_wrt_input", "backprop_wrt_min", "backprop_wrt_max"];
    names.into_iter().zip(&results).try_for_each(|(name, result)| record(name, result))
}
