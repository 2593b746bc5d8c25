//! Ways to draw a variable's first value. The graph's seed and the variable's name decide what is drawn.
//!
//! ```
//! use ongrad::{Graph, Variable, initializers::Normal};
//!
//! let scope = &mut Graph::with_seed(7).root_scope();
//! let w = Variable::builder().shape([3, 4]).initializer(Normal::new().std(0.02)).build(scope)?;
//! assert_eq!(w.value()?.shape(), [3, 4]);
//! # Ok::<(), ongrad::Error>(())
//! ```

use crate::options::Options;
pub use crate::records::initializers::*;

/// Any initializer. Each builder of [`initializers`](self) converts to one.
#[derive(Clone, Debug)]
pub struct Initializer {
    pub(crate) options: Options,
}

impl Initializer {
    pub(crate) fn named(kind: &str, options: Options) -> Self {
        Self { options: options.with("kind", kind) }
    }
}
