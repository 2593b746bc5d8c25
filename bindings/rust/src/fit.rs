use std::any::Any;
use std::ffi::c_void;
use std::fmt;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};

use crate::json::{list, number};
use crate::options::Options;
use crate::{DataLoader, Result, Trainer};

/// Where a fit is, after a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Counts from 0.
    pub epoch: usize,
    /// The steps done so far, over all epochs.
    pub step: usize,
    /// The steps that all epochs have.
    pub total_steps: usize,
    /// The loss of this step.
    pub loss: f64,
}

/// What a fit went through.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct History {
    /// Each epoch's mean over its rows.
    pub losses: Vec<f64>,
    /// The loss of each step.
    pub step_losses: Vec<f64>,
}

type OnStep<'a> = Box<dyn FnMut(&Progress) -> ControlFlow<()> + 'a>;

/// How [`Trainer::fit_with_options`] runs.
#[derive(Default)]
pub struct FitOptions<'a> {
    options: Options,
    on_step: Option<OnStep<'a>>,
}

impl<'a> FitOptions<'a> {
    /// One epoch, with no callback.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// How many times it steps through the loader.
        epochs: usize;
    }

    /// Called on the caller's thread after each step. It may use the trainer, and `Break` ends the fit there.
    /// So does a panic, which then goes on in the caller and leaves the trainer usable.
    #[must_use]
    pub fn on_step(mut self, on_step: impl FnMut(&Progress) -> ControlFlow<()> + 'a) -> Self {
        self.on_step = Some(Box::new(on_step));
        self
    }
}

impl fmt::Debug for FitOptions<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("FitOptions").field("options", &self.options).finish_non_exhaustive()
    }
}

struct Listener<'a> {
    on_step: Option<OnStep<'a>>,
    panic: Option<Box<dyn Any + Send>>,
}

/// # Safety
/// `user` is the only pointer to a `Listener`.
unsafe extern "C" fn report(user: *mut c_void, epoch: i64, step: i64, total_steps: i64, loss: f64) -> i32 {
    let listener = unsafe { &mut *user.cast::<Listener<'_>>() };
    let Some(on_step) = &mut listener.on_step else { return 0 };
    let progress = Progress { epoch: epoch as usize, step: step as usize, total_steps: total_steps as usize, loss };
    // A panic must not unwind through the library's frames.
    match panic::catch_unwind(AssertUnwindSafe(|| on_step(&progress))) {
        Ok(flow) => flow.is_break().into(),
        Err(payload) => {
            listener.panic = Some(payload);
            1
        }
    }
}

pub(crate) fn run(trainer: &Trainer, loader: &DataLoader<'_>, options: FitOptions<'_>) -> Result<History> {
    let text = options.options.text()?;
    let mut listener = Listener { on_step: options.on_step, panic: None };
    let (trainer, loader, user) = (trainer.handle.raw(), loader.handle.raw(), (&raw mut listener).cast());
    let history = create!(ongrad_trainer_fit(trainer, loader, text.as_ptr(), Some(report), user));
    if let Some(payload) = listener.panic {
        panic::resume_unwind(payload);
    }
    let history = history?.json()?;
    Ok(History { losses: list(&history["losses"], number)?, step_losses: list(&history["step_losses"], number)? })
}
