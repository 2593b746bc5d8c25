//! The layers of neural networks: a builder `Foo` with a setter for each option, and a function `foo` for the defaults.
//!
//! ```
//! use ongrad::{DataType, Graph, layers, ops};
//!
//! let scope = &mut Graph::with_seed(7).root_scope();
//! let x = scope.input("x", DataType::Float32, Some(&[None, Some(1), Some(28), Some(28)]))?;
//! let h = layers::Conv::new(8, 3).padding(1).name("c1").build(&x, scope)?;
//! let h = layers::max_pool(ops::relu(h, scope)?, 2, scope)?;
//! let logits = layers::linear(layers::flatten(h, scope)?, 10, scope)?;
//! assert_eq!(logits.shape()?, Some(vec![None, Some(10)]));
//! assert_eq!(scope.graph().trainable_variables()?[0].name()?, "c1.weight");
//! # Ok::<(), ongrad::Error>(())
//! ```
//!
//! A layer's variables have the names, shapes and initial distributions of PyTorch's layer. `batch_norm` and `dropout`
//! are in training mode in a [`Trainer`](crate::Trainer), and in a run that has an optimizer's update.

pub use crate::graph::layer::Sizes;
pub use crate::records::layers::*;
