//! Quantization-aware training: [`prepare`] a model, train it as any other, and [`convert`] it.
//!
//! ```
//! use ongrad::quant::{self, QuantOptions};
//! use ongrad::{Batch, DataLoader, Model, Tensor, Trainer, loss::CrossEntropy, optim::Adam};
//!
//! # std::env::set_current_dir("../../tests/data").unwrap();
//! let (rows, labels) = ([[1.0_f32; 5], [-1.0; 5]], [3_i64, 7]);
//! let data = Batch::new(Tensor::from_slice(&[2, 5], rows.as_flattened())?, Tensor::from_slice(&[2], &labels)?)?;
//! let loader = DataLoader::new(&data)?;
//!
//! let prepared = quant::prepare(&Model::load("mlp.onnx")?, &loader, &QuantOptions::new().weight_bits(4))?;
//! Trainer::new(&prepared, CrossEntropy::new(), &Adam::new(1e-3).build()?)?.fit(&loader, 10)?;
//! let file = quant::convert(&prepared)?.to_bytes()?;
//! # assert!(!file.is_empty());
//! # Ok::<(), ongrad::Error>(())
//! ```

use std::{iter, ptr};

use ongrad_sys as sys;

use crate::ffi::{Handle, or_null, pointers};
pub use crate::records::{LayerReport, QuantOptions, Report};
use crate::{Batches, Model, Result};

/// The pattern of a prepared model's ranges, for [`freeze`](crate::TrainerOptions::freeze) or a
/// [`WeightGroup`](crate::WeightGroup).
pub const RANGES: &str = "quant.range/*";

/// A copy with BatchNorm folded and fake quantization in it, whose ranges are calibrated on one pass over the data.
/// A model that is quantized already keeps its ranges, and takes [`Batches::none`].
pub fn prepare<'a>(model: &Model, calibration: impl Into<Batches<'a>>, options: &QuantOptions) -> Result<Model> {
    let (mut data, options) = (calibration.into(), options.options.text()?);
    let batches = listed(&mut data)?;
    let (loader, items) = (or_null(data.loader()), pointers(&batches));
    create!(ongrad_quant_prepare(model.handle.raw(), loader, items.as_ptr(), items.len() as u64, options.as_ptr()))
        .map(|handle| Model { handle })
}

/// A prepared model in standard operators: QuantizeLinear and DequantizeLinear, int8 weights and int32 biases.
pub fn convert(prepared: &Model) -> Result<Model> {
    create!(ongrad_quant_convert(prepared.handle.raw())).map(|handle| Model { handle })
}

/// What each layer of a prepared model loses. It goes over the data once for each layer.
pub fn report<'a>(prepared: &Model, data: impl Into<Batches<'a>>) -> Result<Report> {
    let mut data = data.into();
    let batches = listed(&mut data)?;
    let (model, loader, items) = (prepared.handle.raw(), or_null(data.loader()), pointers(&batches));
    let json = create!(ongrad_quant_report(model, loader, items.as_ptr(), items.len() as u64, ptr::null()))?.json()?;
    Report::from_json(&json)
}

/// The caller's own batches. The library reads a loader itself.
fn listed(data: &mut Batches<'_>) -> Result<Vec<Handle<sys::ongrad_batch>>> {
    if data.loader().is_some() { Ok(Vec::new()) } else { iter::from_fn(|| data.next(0).transpose()).collect() }
}
