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

use std::path::Path;

use crate::ffi::c_path;
use crate::options::Options;
pub use crate::records::LoraOptions;
use crate::{Model, Result};

/// A copy with the same outputs, whose weights are the adapters and whatever other edits have added.
/// [`Model::save_weights`] then writes those without the rest of the model.
pub fn attach(model: &Model, options: &LoraOptions) -> Result<Model> {
    model.edited("attach_lora", options.options.clone())
}

/// A plain model again, with the adapters added into their matrices. It refuses quantized ones.
pub fn merge(model: &Model) -> Result<Model> {
    model.edited("merge_lora", Options::default())
}

/// A copy with the adapters in a folder of Hugging Face's PEFT.
pub fn load_peft(model: &Model, folder: impl AsRef<Path>) -> Result<Model> {
    let folder = c_path(folder.as_ref())?;
    create!(ongrad_model_load_peft(model.handle.raw(), folder.as_ptr())).map(|handle| Model { handle })
}

/// Writes the adapters as PEFT does. It makes the folder if it must.
pub fn save_peft(model: &Model, folder: impl AsRef<Path>) -> Result<()> {
    let folder = c_path(folder.as_ref())?;
    call!(ongrad_model_save_peft(model.handle.raw(), folder.as_ptr()))
}
