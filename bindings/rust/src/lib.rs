//! Differentiates and trains ONNX models inside your process.
//!
//! ```
//! use ongrad::{Batch, DataLoader, Model, Tensor, Trainer, loss::CrossEntropy, optim::AdamW};
//!
//! # std::env::set_current_dir("../../tests/data").unwrap();
//! let model = Model::load("mlp.onnx")?;
//! let (rows, labels) = ([[1.0_f32; 5], [-1.0; 5]], [3_i64, 7]);
//! let data = Batch::new(Tensor::from_slice(&[2, 5], rows.as_flattened())?, Tensor::from_slice(&[2], &labels)?)?;
//!
//! let trainer = Trainer::new(&model, CrossEntropy::new(), &AdamW::new(0.01).build()?)?;
//! let history = trainer.fit(&DataLoader::new(&data)?, 100)?;
//! assert!(history.losses[99] < 0.1);
//! # Ok::<(), ongrad::Error>(())
//! ```
//!
//! [`Model`], [`Trainer`] and [`Tape`] work on ONNX files. [`Scope`], [`layers`] and [`ops`] build a [`Graph`].
//!
//! Builders never fail while they are chained: a bad value is reported by the call that uses the builder.
//! Calls from several threads on one model or graph, or on what was made from it, take turns.

#![deny(missing_docs, missing_debug_implementations)]

#[macro_use]
mod ffi;
#[macro_use]
mod options;

#[cfg(feature = "ndarray")]
mod arrays;
mod batch;
mod batches;
mod data_loader;
mod data_type;
pub mod distributed;
mod edits;
mod error;
mod fit;
mod fit_options;
mod graph;
mod history;
mod host_operator;
pub mod initializers;
pub mod inspection;
mod json;
pub mod layers;
mod library;
pub mod lora;
pub mod loss;
mod model;
pub mod ops;
pub mod optim;
mod optimizer;
mod profiler;
pub mod quant;
#[rustfmt::skip]
mod records;
pub mod registry;
mod schedule;
mod tape;
mod tensor;
mod tensor_debug;
mod tensor_map;
mod trainer;
mod trainer_options;
mod weight_files;

pub use batch::Batch;
pub use batches::Batches;
pub use data_loader::{DataLoader, Epoch};
pub use data_type::{DataType, Element};
pub use error::{Error, ErrorKind, Result};
pub use fit_options::{FitDecision, FitOptions};
pub use graph::attributes::{Attribute, Attributes};
pub use graph::control_flow::FlowValues;
pub use graph::gradients::{Gradient, GradientRequest};
pub use graph::operand::Operand;
pub use graph::operation::{Input, Operation};
pub use graph::output::{Output, OutputName};
pub use graph::scope::Scope;
pub use graph::session::{FetchToken, Session, SessionOptions, SessionRunArgs};
pub use graph::shape::Shape;
pub use graph::variable::{Variable, VariableOptions};
pub use graph::variable_builder::VariableBuilder;
pub use graph::{Graph, RunOptions, ToModelOptions, run_op};
pub use history::{History, Progress};
pub use host_operator::{HostOperator, TensorType};
pub use initializers::Initializer;
pub use library::{
    Limit, device, devices, instruction_set, limit, num_threads, set_device, set_limit, set_num_threads, version,
};
pub use loss::Loss;
pub use model::Model;
pub use optimizer::Optimizer;
pub use profiler::Profiler;
pub use records::{
    BatchNorm, DataLoaderOptions, Device, ExtensionOptions, Fact, ForwardOptions, HeadOptions, ImageLayout,
    LoadWeightsOptions, MeanPoolingOptions, Metric, Precision, ProfileRow, SaveOptions, SaveWeightsOptions, Summary,
};
pub use registry::operators;
pub use schedule::Schedule;
pub use tape::Tape;
pub use tensor::Tensor;
pub use tensor_map::TensorMap;
pub use trainer::Trainer;
pub use trainer_options::{TrainerOptions, WeightGroup};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
