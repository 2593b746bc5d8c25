use std::fmt;
use std::sync::atomic::AtomicBool;

use crate::options::Options;
use crate::{Batches, History, Progress, Result};

/// A callback's answer. With each of them, the fit returns its history and the trainer stays usable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FitDecision {
    /// Goes on.
    Continue,
    /// Ends the fit as its last epoch would: it applies what has accumulated, keeps the best weights if it was asked
    /// to, and saves the checkpoint.
    Stop,
    /// Leaves the fit unfinished, with the trainer as it is now. It saves the [checkpoint](FitOptions::checkpoint), if
    /// the fit has one, so that the fit can be [resumed](FitOptions::resume).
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

    /// Data to measure after each epoch, in inference mode.
    #[must_use]
    pub fn validation<'data: 'a>(mut self, data: impl Into<Batches<'data>>) -> Self {
        self.options.set("validate", true);
        self.validation = Some(data.into());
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
