use std::path::Path;

use ongrad::lora::{self, LoraOptions};
use ongrad::loss::NextToken;
use ongrad::optim::Adam;
use ongrad::quant::{self, QuantOptions};
use ongrad::{
    Batch, Batches, DataLoader, DataLoaderOptions, DataType, Metric, Model, Result, Scope, Tensor, ToModelOptions,
    Trainer, TrainerOptions, ops,
};

use crate::support::*;

const WORDS: usize = 16;
/// Three texts that count upwards.
const IDS: [i64; 9] = [1, 2, 3, 4, 7, 8, 2, 3, 4];

/// It looks at one token, and at first finds every next one equally likely.
fn bigrams() -> Result<Model> {
    let scope = &mut Scope::new_root_scope();
    let ids = scope.input("input_ids", DataType::Int64, Some(&[None, None]))?;
    let mask = scope.input("attention_mask", DataType::Int64, Some(&[None, None]))?;
    let table: Vec<f32> = (0..WORDS * WORDS).map(|at| (at * 37 % 101) as f32 / 50.0 - 1.0).collect();
    let table = scope.variable("embedding.weight", &Tensor::from_slice(&[WORDS, WORDS], &table)?)?;
    let head = scope.variable("lm_head.weight", &Tensor::from_slice(&[WORDS, WORDS], &[0.5_f32; WORDS * WORDS])?)?;
    let logits = ops::mat_mul(ops::gather(&table, &ids, scope)?, &head, scope)?;
    scope.graph().to_model([ids, mask], [logits], &ToModelOptions::new().output_names(["logits"]))
}

fn texts() -> Result<DataLoader<'static>> {
    let options = DataLoaderOptions::new().batch_size(2).lengths([4, 2, 3]).group_by_length(true);
    DataLoader::with_options(&Batch::without_target(Tensor::from_slice(&[IDS.len()], &IDS)?)?, &options)
}

fn trainer_of(model: &Model) -> Result<Trainer> {
    Trainer::with_options(model, NextToken::new(), &Adam::new(0.05).build()?, &TrainerOptions::new().recompute(true))
}

fn perplexity(model: &Model) -> Result<f64> {
    Ok(trainer_of(model)?.evaluate(&texts()?, [Metric::Perplexity])?["perplexity"])
}

#[test]
fn a_4_bit_model_learns_texts_and_hands_on_its_adapters() -> Result<()> {
    let options = QuantOptions::new().weights_only(true).weight_bits(4).block_size(16);
    let packed = quant::convert(&quant::prepare(&bigrams()?, Batches::none(), &options)?)?;
    let adapted = lora::attach(&packed, &LoraOptions::new())?;
    assert_close(perplexity(&adapted)? / WORDS as f64, 1.0);
    trainer_of(&adapted)?.fit(&texts()?, 30)?;
    assert!(perplexity(&adapted)? < 1.1);
    assert_invalid(lora::merge(&adapted), "would round the training away");

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peft");
    lora::save_peft(&adapted, &folder)?;
    assert_eq!(perplexity(&lora::load_peft(&packed, &folder)?)?, perplexity(&adapted)?);
    Ok(())
}
