//! Drives the library's fit one event at a time, so that the caller's code never runs inside the library's frames.

use std::cell::Cell;
use std::sync::atomic::Ordering;

use ongrad_sys as sys;

use crate::ffi::{Handle, or_null, present};
use crate::{Batches, Error, FitDecision, FitOptions, History, Progress, Result, Trainer};

struct Fit {
    handle: Handle<sys::ongrad_fit>,
    has_failed: Cell<bool>,
}

impl Fit {
    fn advance(&self, batch: Option<&Handle<sys::ongrad_batch>>) -> Result<i32> {
        get!(ongrad_fit_advance(self.handle.raw(), or_null(batch))).inspect_err(|_| self.has_failed.set(true))
    }

    fn progress(&self) -> Result<Progress> {
        let (mut epoch, mut step, mut total_steps) = (0, 0, 0);
        let loss = get!(ongrad_fit_progress(self.handle.raw(), &mut epoch, &mut step, &mut total_steps))?;
        Ok(Progress { epoch: epoch as usize, step: step as usize, total_steps: total_steps as usize, loss })
    }

    fn history(&self) -> Result<History> {
        History::from_json(&create!(ongrad_fit_history(self.handle.raw()))?.json()?)
    }

    /// Adds what it lacks, so that an epoch costs no more for those before it.
    fn update<'h>(&self, history: &'h mut Option<History>) -> Result<&'h History> {
        let added = History::from_json(&create!(ongrad_fit_new_history(self.handle.raw()))?.json()?)?;
        let whole = match history.take() {
            Some(earlier) => earlier.followed_by(added),
            None => added,
        };
        Ok(history.insert(whole))
    }

    /// Any other ranks would wait for this one's batch.
    fn share(&self, error: &Error) {
        let _ = call!(ongrad_fit_fail(self.handle.raw(), error.c_message().as_ptr()));
    }

    fn cancel(&self) -> Result<()> {
        call!(ongrad_fit_cancel(self.handle.raw()))
    }
}

/// An error or a panic in the caller's code cancels the fit too. A step that fails does not: its cause may lie in the
/// steps before it, so the checkpoint stays as it was.
impl Drop for Fit {
    fn drop(&mut self) {
        if !self.has_failed.get() {
            let _ = self.cancel();
        }
    }
}

pub fn run(trainer: &Trainer, mut training: Option<Batches<'_>>, options: FitOptions<'_>) -> Result<History> {
    let FitOptions { options, mut validation, mut on_step, mut on_epoch, cancel_flag } = options;
    let loader = |data: Option<&Batches<'_>>| or_null(data.and_then(Batches::loader));
    let (loaders, options) = ((loader(training.as_ref()), loader(validation.as_ref())), options.text()?);
    let handle = create!(ongrad_fit_create(trainer.handle.raw(), loaders.0, loaders.1, options.as_ptr()))?;
    let fit = Fit { handle, has_failed: Cell::new(false) };
    let next_of = |data: &mut Option<Batches<'_>>| {
        present(data.as_mut())?.next(fit.progress()?.epoch).inspect_err(|error| fit.share(error))
    };

    let (mut batch, mut so_far) = (None, None);
    while !cancel_flag.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
        let event = fit.advance(batch.as_ref())?;
        batch = None;
        let mut decision = FitDecision::Continue;
        match (event as u32, &mut on_step, &mut on_epoch) {
            (sys::ONGRAD_FIT_DONE, ..) => return fit.history(),
            (sys::ONGRAD_FIT_NEEDS_TRAINING_BATCH, ..) => batch = next_of(&mut training)?,
            (sys::ONGRAD_FIT_NEEDS_VALIDATION_BATCH, ..) => batch = next_of(&mut validation)?,
            (sys::ONGRAD_FIT_STEPPED, Some(on_step), _) => decision = on_step(&fit.progress()?)?,
            (sys::ONGRAD_FIT_EPOCH_ENDED, _, Some(on_epoch)) => decision = on_epoch(fit.update(&mut so_far)?)?,
            _ => {}
        }
        match decision {
            FitDecision::Continue => {}
            FitDecision::Stop => return call!(ongrad_fit_stop(fit.handle.raw())).and_then(|()| fit.history()),
            FitDecision::Cancel => break,
        }
    }
    fit.cancel()?;
    fit.history()
}
