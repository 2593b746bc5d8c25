//! Low-rank adaptation: a matrix W acts as W + alpha / rank · B A, and only A and B train.
//!
//! ```
//! use ongrad::Model;
//! use ongrad::lora::{self, LoraOptions};
//!
//! # std::env::set_current_dir("../../tests/data").unwrap();
//! let model = Model::load("mlp.onnx")?;
//! let adapted = lora::attach(&model, &LoraOptions::new().rank(2).targets(["0.weight"]))?;
//! assert_eq!(adapted.weight_names()?, ["0.weight.lora_A", "0.weight.lora_B"]);
//! assert_eq!(lora::merge(&adapted)?.weight_names()?, model.weight_names()?);
//! # Ok::<(), ongrad::Error>(())
//! ```

use crate::options::{Names, Options};
use crate::{Model, Result};

/// Which adapters [`attach`] adds.
#[derive(Clone, Debug, Default)]
pub struct LoraOptions {
    options: Options,
}

impl LoraOptions {
    /// One for every weight matrix of a MatMul or Gemm.
    pub fn new() -> Self {
        Self::default()
    }

    /// Each is a name, a pattern, or a part of a name such as "query", of a matrix, its bias or its node.
    #[must_use]
    pub fn targets(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { options: self.options.with("targets", Names(names)) }
    }

    setters! {
        /// 8 by default.
        rank: usize;
        /// 16 by default.
        alpha: f64;
        /// It decides the first values of each A: 0 by default.
        seed: u64;
    }
}

/// A copy with the same outputs, whose weights are the adapters and whatever other edits have added.
/// [`Model::save_weights`] then writes those without the rest of the model.
pub fn attach(model: &Model, options: &LoraOptions) -> Result<Model> {
    model.edited("attach_lora", options.options.clone())
}

/// A plain model again, with the adapters added into their matrices.
pub fn merge(model: &Model) -> Result<Model> {
    model.edited("merge_lora", Options::default())
}
