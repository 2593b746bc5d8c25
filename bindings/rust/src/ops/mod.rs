//! Every operator, at the newest opset: a builder `Foo`, a typed view `FooInst` of its operation, and a function `foo`.
//!
//! Names are ONNX's, in snake case; a keyword gains `_`. Required inputs are positional, and a variadic one is an
//! iterator. Attributes and optional inputs are setters of the builder. The function leaves them at their defaults, and
//! takes any required attribute after the inputs.
//!
//! ```
//! use ongrad::{Scope, Tensor, ops};
//!
//! let scope = &mut Scope::new_root_scope();
//! let x = scope.constant(&Tensor::from_slice(&[2, 2], &[1.0_f32, -2.0, 3.0, 4.0])?)?;
//! let positive = ops::relu(&x, scope)?;
//! let sums = ops::ReduceSum::new().axes([1]).keepdims(0).build_instance(positive.into(), scope)?;
//! assert_eq!(scope.graph().run([sums.reduced()], &[])?[0].as_slice::<f32>()?, [1.0, 7.0]);
//! # Ok::<(), ongrad::Error>(())
//! ```

mod draft;
#[macro_use]
mod operator;
#[allow(dead_code)] // Its function `constant` takes no value, so that of `sources` hides it.
mod generated;
mod sources;

pub use generated::*;
pub use sources::{Placeholder, constant};
