use ongrad_sys as sys;

use crate::ffi::Handle;
use crate::options::{List, Names, Options};
use crate::{BatchNorm, Model};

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

    /// Names, or patterns with `*` and `?`: the model's weights by default.
    #[must_use]
    pub fn train(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { options: self.options.with("train", Names(names)), ..self }
    }

    /// Names or patterns, for those of them to leave alone.
    #[must_use]
    pub fn freeze(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { options: self.options.with("freeze", Names(names)), ..self }
    }

    /// A weight is in the first group that fits it, or else has the optimizer's settings.
    #[must_use]
    pub fn groups(self, groups: impl IntoIterator<Item = WeightGroup>) -> Self {
        Self { options: self.options.with("groups", List(groups.into_iter().map(|group| group.options))), ..self }
    }

    /// Batches then have no target: what a copy of this model makes of their inputs takes its place.
    #[must_use]
    pub fn teacher(self, teacher: &Model) -> Self {
        Self { teacher: Some(teacher.handle.clone()), ..self }
    }

    setters! {
        /// How many batches make one update, which is that of their joint batch: 1 by default.
        accumulate: usize;
        /// The most that an element of a gradient may be.
        clip_value: f64;
        /// The most that the norm of all the gradients may be, after any clipping by value.
        clip_norm: f64;
        /// The tensor that the loss reads: the first float output by default.
        output: &str;
        /// Overrides what the file says of BatchNormalization.
        batch_norm: BatchNorm;
        /// Overrides what the file says of Dropout.
        dropout: bool;
        /// Whether an embedding's padding row trains. By default it does not.
        train_padding: bool;
        /// With the number of steps taken, it decides the dropout masks: 0 by default.
        seed: u64;
    }
}

/// Weights with a rate or a decay of their own.
#[derive(Clone, Debug)]
pub struct WeightGroup {
    options: Options,
}

impl WeightGroup {
    /// Names, or patterns with `*` and `?`.
    pub fn new(weights: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { options: Options::default().with("weights", Names(weights)) }
    }

    setters! {
        /// It keeps its ratio to the optimizer's rate as that changes.
        learning_rate: f64;
        /// In place of the optimizer's.
        weight_decay: f64;
    }
}
