//! Adapts a published sentence embedder with LoRA and a contrastive loss, so that the first half of a fortune finds
//! its second half.
//!
//! Usage: lora_embedder MODEL.onnx TOKENIZER.json FORTUNES OUTPUT
//!
//! The first two are `onnx/model.onnx` and `tokenizer.json` of Xenova/all-MiniLM-L6-v2 on Hugging Face. FORTUNES is
//! /usr/share/games/fortunes, from Debian's `fortunes`. The folder OUTPUT gets `adapters.safetensors` and
//! `merged.onnx`.

mod encoder;
mod fortunes;
mod recall;

use std::fs;
use std::path::{Path, PathBuf};

use ongrad::lora::{self, LoraOptions};
use ongrad::loss::Contrastive;
use ongrad::optim::AdamW;
use ongrad::{Batch, Batches, FitDecision, FitOptions, MeanPoolingOptions, Model, Schedule, Trainer, TrainerOptions};

use crate::encoder::Encoder;
use crate::fortunes::Pair;
use crate::recall::recall_at_1;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const HELD_OUT: usize = 1000;
const BATCH_SIZE: usize = 32;
/// There are pairs for more, but two cores finish these in under two minutes.
const STEPS: usize = 100;
const WARMUP_STEPS: u64 = 10;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().map(PathBuf::from).collect();
    let [_, source, tokenizer, fortunes, output] = &arguments[..] else {
        return Err("usage: lora_embedder MODEL.onnx TOKENIZER.json FORTUNES OUTPUT".into());
    };
    let encoder = Encoder::load(tokenizer)?;
    let mut pairs = fortunes::read_pairs(fortunes)?;
    fastrand::Rng::with_seed(0).shuffle(&mut pairs);
    let used = pairs.get(..HELD_OUT + STEPS * BATCH_SIZE).ok_or("there are too few fortunes")?;
    let (held_out, training) = used.split_at(HELD_OUT);
    println!("{} pairs to train on, and {} held out", training.len(), held_out.len());

    let embedder = Model::load(source)?.with_mean_pooling(&MeanPoolingOptions::new().normalize(true))?;
    let model = lora::attach(&embedder, &LoraOptions::new().rank(8).alpha(16.0))?;
    fs::create_dir_all(output)?;
    record_start(&model, training, output)?;
    println!("recall@1 before: {:.3}", recall_at_1(&model, &encoder, held_out)?);

    train(&model, &encoder, training)?;

    model.save_weights(output.join("adapters.safetensors"))?;
    let merged = lora::merge(&model)?;
    merged.save(output.join("merged.onnx"))?;
    println!("recall@1 after: {:.3}", recall_at_1(&merged, &encoder, held_out)?);
    Ok(())
}

fn train(model: &Model, encoder: &Encoder, pairs: &[Pair]) -> ongrad::Result<()> {
    let optimizer = AdamW::new(Schedule::linear(2e-3, STEPS as u64).warmup_steps(WARMUP_STEPS)).build()?;
    let loss = Contrastive::new().temperature(0.05).symmetric(true);
    let trainer = Trainer::with_options(model, loss, &optimizer, &TrainerOptions::new().clip_norm(1.0))?;

    // Tokenized as they are needed, so each side of a batch is only as long as its own longest text.
    let batches = Batches::from_fn(|_epoch| {
        Ok(pairs.chunks(BATCH_SIZE).map(|chunk| {
            let side = |index: usize| encoder.encode(chunk.iter().map(|pair| &pair[index]));
            Batch::paired(side(0)?, side(1)?)
        }))
    });
    let options = FitOptions::new().batches_per_epoch(STEPS).on_step(|at| {
        if at.step <= 10 || at.step % 20 == 0 {
            println!("step {} of {}: loss {:.6}", at.step, at.total_steps, at.loss);
        }
        Ok(FitDecision::Continue)
    });
    trainer.fit_with_options(batches, options).map(drop)
}

/// What another framework needs to repeat the training, as this example's test does in PyTorch.
fn record_start(model: &Model, training: &[Pair], output: &Path) -> Result<()> {
    model.save_weights(output.join("initial_adapters.safetensors"))?;
    let lines: String = training.iter().map(|pair| pair.join("\t") + "\n").collect();
    Ok(fs::write(output.join("training_pairs.tsv"), lines)?)
}
