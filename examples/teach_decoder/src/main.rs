//! Teaches a chat model to answer as some examples do. The file may have 4-bit weights, and keeps them.
//!
//! Usage: teach_decoder MODEL.onnx TOKENIZER.json EXAMPLES.tsv OUTPUT
//!
//! Each line of the examples has a question, a tab and its answer. The folder OUTPUT gets `model.onnx`, which can take
//! the original's place, and the adapters alone in `adapter`, as PEFT reads them.

use std::fs;
use std::path::PathBuf;

use ongrad::lora::{self, LoraOptions};
use ongrad::loss::NextToken;
use ongrad::optim::AdamW;
use ongrad::{Batch, DataLoader, DataLoaderOptions, Metric, Model, Tensor, Trainer};
use tokenizers::Tokenizer;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const NO_LABEL: i64 = -100;

/// Texts that lie end to end, with labels on the answers alone.
#[derive(Default)]
struct Texts {
    ids: Vec<i64>,
    labels: Vec<i64>,
    lengths: Vec<usize>,
}

impl Texts {
    /// In the chat format of SmolLM2 and Qwen.
    fn encode(tokenizer: &Tokenizer, lines: &[&str]) -> Result<Self> {
        let mut texts = Self::default();
        for line in lines {
            let (question, answer) = line.split_once('\t').ok_or_else(|| format!("there is no tab in {line:?}"))?;
            let prompt = format!("<|im_start|>user\n{question}<|im_end|>\n<|im_start|>assistant\n");
            let start = texts.ids.len();
            for (text, is_answer) in [(prompt, false), (format!("{answer}<|im_end|>"), true)] {
                for &id in tokenizer.encode(text, false)?.get_ids() {
                    texts.ids.push(id.into());
                    texts.labels.push(if is_answer { id.into() } else { NO_LABEL });
                }
            }
            texts.lengths.push(texts.ids.len() - start);
        }
        Ok(texts)
    }

    fn loader(&self) -> ongrad::Result<DataLoader<'_>> {
        let shape = [self.ids.len()];
        let data = Batch::new(Tensor::from_slice(&shape, &self.ids)?, Tensor::from_slice(&shape, &self.labels)?)?;
        let options = DataLoaderOptions::new().batch_size(8).lengths(self.lengths.clone()).group_by_length(true);
        DataLoader::with_options(&data, &options)
    }
}

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().map(PathBuf::from).collect();
    let [_, source, tokenizer, examples, output] = &arguments[..] else {
        return Err("usage: teach_decoder MODEL.onnx TOKENIZER.json EXAMPLES.tsv OUTPUT".into());
    };
    let (tokenizer, examples) = (Tokenizer::from_file(tokenizer)?, fs::read_to_string(examples)?);
    let lines: Vec<&str> =
        examples.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty()).collect();
    let (held_out, training) = lines.split_at(lines.len().div_ceil(10));
    let (held_out, training) = (Texts::encode(&tokenizer, held_out)?, Texts::encode(&tokenizer, training)?);

    let model = lora::attach(&Model::load(source)?, &LoraOptions::new().targets(["self_attn", "mlp"]))?;
    let trainer = Trainer::new(&model, NextToken::new(), &AdamW::new(1e-3).build()?)?;
    let perplexity = || trainer.evaluate(&held_out.loader()?, [Metric::Perplexity]).map(|found| found["perplexity"]);
    println!("held-out perplexity before: {:.3}", perplexity()?);
    trainer.fit(&training.loader()?, 1)?;
    println!("held-out perplexity after: {:.3}", perplexity()?);

    lora::save_peft(&model, output.join("adapter"))?;
    Ok(model.save(output.join("model.onnx"))?)
}
