use ongrad_sys as sys;

use crate::ffi::Handle;
use crate::options::{Names, Options};
use crate::{Batch, BatchNorm, DataLoader, FitOptions, History, Loss, Model, Optimizer, Result, TensorMap, fit};

/// What a [`Trainer`] trains, and how.
#[derive(Clone, Debug, Default)]
pub struct TrainerOptions {
    options: Options,
}

impl TrainerOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names, or patterns with `*` and `?`: the model's weights by default.
    #[must_use]
    pub fn train(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { options: self.options.with("train", Names(names)) }
    }

    setters! {
        /// The tensor that the loss reads: the first float output by default.
        output: &str;
        /// Overrides what the file says of BatchNormalization.
        batch_norm: BatchNorm;
        /// Overrides what the file says of Dropout.
        dropout: bool;
        /// With the number of steps taken, it decides the dropout masks: 0 by default.
        seed: u64;
    }
}

/// Trains a model's weights in place. A step is all or nothing.
#[derive(Debug)]
pub struct Trainer {
    pub(crate) handle: Handle<sys::ongrad_trainer>,
    model: Model,
}

impl Trainer {
    /// With the default options.
    pub fn new(model: &Model, loss: impl Into<Loss>, optimizer: &Optimizer) -> Result<Self> {
        Self::with_options(model, loss, optimizer, &TrainerOptions::new())
    }

    /// With the given options.
    pub fn with_options(
        model: &Model,
        loss: impl Into<Loss>,
        optimizer: &Optimizer,
        options: &TrainerOptions,
    ) -> Result<Self> {
        let options = options.options.merged(&loss.into().options).text()?;
        let handle = create!(ongrad_trainer_create(model.handle.raw(), optimizer.handle.raw(), options.as_ptr()))?;
        Ok(Self { handle, model: Model { handle: model.handle.clone() } })
    }

    /// The model that it trains.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// What it trains.
    pub fn weight_names(&self) -> Result<Vec<String>> {
        create!(ongrad_trainer_weight_names(self.handle.raw()))?.strings()
    }

    /// The rate of the next step.
    pub fn learning_rate(&self) -> Result<f64> {
        get!(ongrad_trainer_get_learning_rate(self.handle.raw()))
    }

    /// Sets the rate of the next steps, and ends any schedule.
    pub fn set_learning_rate(&self, rate: f64) -> Result<()> {
        call!(ongrad_trainer_set_learning_rate(self.handle.raw(), rate))
    }

    /// Copies of the optimizer's state, named `<weight>/<slot>`.
    pub fn slots(&self) -> Result<TensorMap<'static>> {
        TensorMap::from_handle(create!(ongrad_trainer_get_slots(self.handle.raw()))?)
    }

    /// Copies values into any of the slots.
    pub fn set_slots<'a>(&self, slots: impl Into<TensorMap<'a>>) -> Result<()> {
        let slots = slots.into();
        call!(ongrad_trainer_set_slots(self.handle.raw(), slots.to_handle()?.raw()))
    }

    /// Updates the weights from one batch, and returns the loss before the update. If the loss or a gradient is not
    /// finite, it fails with [`NotFinite`](crate::ErrorKind::NotFinite) and changes nothing.
    pub fn step(&self, batch: &Batch<'_>) -> Result<f64> {
        get!(ongrad_trainer_step(self.handle.raw(), batch.handle.raw()))
    }

    /// Steps through the loader so many times. Steps that were taken before an error stay taken.
    pub fn fit(&self, loader: &DataLoader<'_>, epochs: usize) -> Result<History> {
        self.fit_with_options(loader, FitOptions::new().epochs(epochs))
    }

    /// The same, with options such as a callback.
    pub fn fit_with_options(&self, loader: &DataLoader<'_>, options: FitOptions<'_>) -> Result<History> {
        fit::run(self, loader, options)
    }
}
