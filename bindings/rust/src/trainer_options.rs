use ongrad_sys as sys;

use crate::Model;
use crate::ffi::Handle;
use crate::options::{Names, Options};

/// What a [`Trainer`](crate::Trainer) trains, and how.
#[derive(Clone, Debug, Default)]
pub struct TrainerOptions {
    pub(crate) options: Options,
    pub(crate) teacher: Option<Handle<sys::ongrad_model>>,
}

impl TrainerOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Batches then have no target: what a copy of this model makes of their inputs takes its place.
    #[must_use]
    pub fn teacher(self, teacher: &Model) -> Self {
        Self { teacher: Some(teacher.handle.clone()), ..self }
    }
}

/// Weights with a rate or a decay of their own.
#[derive(Clone, Debug)]
pub struct WeightGroup {
    pub(crate) options: Options,
}

impl WeightGroup {
    /// Names, or patterns with `*` and `?`.
    pub fn new(weights: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { options: Options::default().with("weights", Names(weights)) }
    }
}
