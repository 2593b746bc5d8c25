//! Builds a convolutional network, trains it on Fashion-MNIST, and saves it. Usage: fashion_cnn DATA_DIR OUT.onnx

use std::{env, error::Error, fs::File, io::Read};

use flate2::read::GzDecoder;
use ongrad::{Batch, DataLoader, DataLoaderOptions, DataType, Graph, Metric, Schedule, Tensor, ToModelOptions};
use ongrad::{Trainer, layers, loss::CrossEntropy, ops, optim::AdamW};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, saved] = &env::args().collect::<Vec<_>>()[..] else { return Err("give DATA_DIR OUT.onnx".into()) };
    let mut loaders = Vec::new();
    for part in ["train", "t10k"] {
        let (mut pixels, mut labels) = (Vec::new(), Vec::new());
        GzDecoder::new(File::open(format!("{folder}/{part}-images-idx3-ubyte.gz"))?).read_to_end(&mut pixels)?;
        GzDecoder::new(File::open(format!("{folder}/{part}-labels-idx1-ubyte.gz"))?).read_to_end(&mut labels)?;
        let y = Tensor::from_vec(&[labels.len() - 8], labels[8..].iter().map(|&label| i64::from(label)).collect())?;
        let x = Tensor::from_vec(&[y.shape()[0], 1, 28, 28], pixels[16..].iter().map(|&p| p as f32 / 255.0).collect())?;
        loaders.push(DataLoader::with_options(&Batch::new(x, y)?, &DataLoaderOptions::new().batch_size(64))?);
    }

    let scope = &mut Graph::with_seed(0).root_scope();
    let image = scope.input("image", DataType::Float32, Some(&[None, Some(1), Some(28), Some(28)]))?;
    let mut h = image.clone();
    for channels in [32, 64] {
        h = layers::Conv::new(channels, 3).padding(1).bias(false).build(h, scope)?;
        h = layers::max_pool(ops::relu(layers::batch_norm(h, scope)?, scope)?, 2, scope)?;
    }
    let logits = layers::linear(layers::flatten(h, scope)?, 10, scope)?;
    let model = scope.graph().to_model([image], [logits], &ToModelOptions::new().output_names(["logits"]))?;

    let rate = Schedule::cosine(0.002, 2 * loaders[0].batch_count()? as u64).warmup_steps(50);
    let trainer = Trainer::new(&model, CrossEntropy::new(), &AdamW::new(rate).build()?)?;
    trainer.fit(&loaders[0], 2)?;
    println!("accuracy {:.4}", trainer.evaluate(&loaders[1], [Metric::Accuracy])?["accuracy"]);
    Ok(model.save(saved)?)
}
