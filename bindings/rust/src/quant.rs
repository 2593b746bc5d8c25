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
use crate::json::{list, number, string};
use crate::options::{Names, Options};
use crate::{Batches, Model, Result};

/// The pattern of a prepared model's ranges, for [`freeze`](crate::TrainerOptions::freeze) or a
/// [`WeightGroup`](crate::WeightGroup).
pub const RANGES: &str = "quant.range/*";

/// What [`prepare`] quantizes, and how finely.
#[derive(Clone, Debug, Default)]
pub struct QuantOptions {
    options: Options,
}

impl QuantOptions {
    /// Every layer, with 8 bits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Layers to leave alone: names, patterns or parts of names, of a node, its operator, its weights or its bias.
    #[must_use]
    pub fn float_layers(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { options: self.options.with("float_layers", Names(names)) }
    }

    setters! {
        /// From 2 to 8, the default.
        weight_bits: usize;
        /// From 2 to 8, the default.
        activation_bits: usize;
        /// Holds weights to 7 bits, since x86 processors without VNNI saturate with 8. It is on by default.
        reduce_range: bool;
    }
}

/// What [`report`] gives. Each error is the size of a change, as a share of the size of what changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Of the model's outputs.
    pub error: f64,
    /// The quantized ones, in the model's order.
    pub layers: Vec<LayerReport>,
    /// Those whose products stay in float.
    pub float_layers: Vec<String>,
}

/// What one layer loses.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerReport {
    /// Its node's, as [`QuantOptions::float_layers`] takes it.
    pub name: String,
    /// Such as "Conv".
    pub operator: String,
    /// Of the model's outputs, if only this layer is quantized.
    pub error: f64,
    /// Of its weights, if it has any.
    pub weight_error: Option<f64>,
}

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
    let layers = list(&json["layers"], |layer| {
        Ok(LayerReport {
            name: string(&layer["name"])?,
            operator: string(&layer["operator"])?,
            error: number(&layer["error"])?,
            weight_error: layer["weight_error"].as_f64(),
        })
    })?;
    Ok(Report { error: number(&json["error"])?, layers, float_layers: list(&json["float_layers"], string)? })
}

/// The caller's own batches. The library reads a loader itself.
fn listed(data: &mut Batches<'_>) -> Result<Vec<Handle<sys::ongrad_batch>>> {
    if data.loader().is_some() { Ok(Vec::new()) } else { iter::from_fn(|| data.next(0).transpose()).collect() }
}
