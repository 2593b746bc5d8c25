use std::fmt;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::options::{Names, Options};
use crate::{Batches, History, Progress, Result};

/// What a fit measures beside the loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// How often the right class has the highest score.
    Accuracy,
    /// How often it has one of the five highest.
    Top5Accuracy,
    /// The mean absolute difference from the target.
    MeanAbsoluteError,
    /// The mean squared difference from the target.
    MeanSquaredError,
}

impl Metric {
    /// Its key in [`History::curves`]: "accuracy", "top5_accuracy", "mae" or "mse".
    pub fn name(self) -> &'static str {
        match self {
            Self::Accuracy => "accuracy",
            Self::Top5Accuracy => "top5_accuracy",
            Self::MeanAbsoluteError => "mae",
            Self::MeanSquaredError => "mse",
        }
    }
}

/// A callback's answer. With each of them, the fit returns its history and the trainer stays usable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FitDecision {
    /// Goes on.
    Continue,
    /// Ends the fit as its last epoch would: it applies what has accumulated, keeps the best weights if it was asked
    /// to, and saves the checkpoint.
    Stop,
    /// Leaves the fit unfinished, with the trainer as it is now, so that it can be [resumed](FitOptions::resume).
    Cancel,
}

type Callback<'a, Report> = Box<dyn FnMut(&Report) -> Result<FitDecision> + 'a>;

/// How [`Trainer::fit_with_options`](crate::Trainer::fit_with_options) runs.
///
/// Callbacks run on the caller's thread, and may use the trainer. An error or a panic in one cancels the fit, and goes
/// on to the caller.
#[derive(Default)]
pub struct FitOptions<'a> {
    pub(crate) options: Options,
    pub(crate) validation: Option<Batches<'a>>,
    pub(crate) on_step: Option<Callback<'a, Progress>>,
    pub(crate) on_epoch: Option<Callback<'a, History>>,
    pub(crate) cancel_flag: Option<&'a AtomicBool>,
}

impl<'a> FitOptions<'a> {
    /// One epoch, with no validation, checkpoint or callback.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// How many times it steps through the data.
        epochs: usize;
        /// For [`Progress::total_steps`], where the batches are your own.
        batches_per_epoch: usize;
        /// The [curve](History::curves) that says which epoch is best: "validation_loss", or else "loss".
        monitor: &str;
        /// By how much an epoch must beat the best: 0 by default.
        min_delta: f64;
        /// Stops after so many epochs without a new best.
        patience: usize;
        /// Ends with the best epoch's weights, as it does by default with `patience`.
        keep_best: bool;
        /// Also saves the checkpoint after so many batches.
        checkpoint_every: usize;
        /// Loads the checkpoint if it exists, and goes on with the trainer's last fit until that has done `epochs` in
        /// all. By default it goes on only with the unfinished fit of a checkpoint that was loaded.
        resume: bool;
    }

    /// Data to measure after each epoch, in inference mode.
    #[must_use]
    pub fn validation<'data: 'a>(mut self, data: impl Into<Batches<'data>>) -> Self {
        self.options.set("validate", true);
        self.validation = Some(data.into());
        self
    }

    /// What to measure beside the loss, in training and in validation.
    #[must_use]
    pub fn metrics(mut self, metrics: impl IntoIterator<Item = Metric>) -> Self {
        self.options.set("metrics", Names(metrics.into_iter().map(Metric::name)));
        self
    }

    /// A file to save a checkpoint to after each epoch. This path must be UTF-8.
    #[must_use]
    pub fn checkpoint(mut self, path: impl AsRef<Path>) -> Self {
        self.options.set("checkpoint", path.as_ref());
        self
    }

    /// Called after each training batch.
    #[must_use]
    pub fn on_step(mut self, on_step: impl FnMut(&Progress) -> Result<FitDecision> + 'a) -> Self {
        self.on_step = Some(Box::new(on_step));
        self
    }

    /// Called after each epoch and its validation, with the history so far.
    #[must_use]
    pub fn on_epoch(mut self, on_epoch: impl FnMut(&History) -> Result<FitDecision> + 'a) -> Self {
        self.on_epoch = Some(Box::new(on_epoch));
        self
    }

    /// Once another thread or a signal handler sets the flag, the fit is [cancelled](FitDecision::Cancel) before its
    /// next batch, also during validation.
    #[must_use]
    pub fn cancel_flag(mut self, flag: &'a AtomicBool) -> Self {
        self.cancel_flag = Some(flag);
        self
    }
}

impl fmt::Debug for FitOptions<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("FitOptions").field("options", &self.options).finish_non_exhaustive()
    }
}
