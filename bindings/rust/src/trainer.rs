use std::collections::BTreeMap;
use std::path::Path;

use ongrad_sys as sys;

use crate::ffi::{Handle, c_path, or_null};
use crate::{
    Batch, Batches, DataLoader, Error, FitOptions, History, Loss, Metric, Model, Optimizer, Result, Summary, Tape,
    TensorMap, TrainerOptions, fit,
};

/// Trains a model's weights in place. A step is all or nothing.
#[derive(Debug)]
pub struct Trainer {
    pub(crate) handle: Handle<sys::ongrad_trainer>,
    model: Model,
    needs_grad: bool,
}

impl Trainer {
    /// With the default options. The loss is a builder from [`loss`](crate::loss), or a `&Model` that computes it.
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
        let needs_grad = optimizer.needs_grad();
        let (loss, trained, optimizer) = (loss.into(), model.handle.raw(), optimizer.handle.raw());
        let text = options.options.merged(&loss.options).text()?;
        let handle = match (&loss.model, &options.teacher) {
            (None, None) => create!(ongrad_trainer_create(trained, optimizer, text.as_ptr())),
            (Some(loss), None) => {
                create!(ongrad_trainer_create_with_loss(trained, loss.raw(), optimizer, text.as_ptr()))
            }
            (None, Some(teacher)) => {
                create!(ongrad_trainer_create_with_teacher(trained, teacher.raw(), optimizer, text.as_ptr()))
            }
            (Some(_), Some(_)) => Err(Error::invalid("a trainer with a teacher takes a named loss, not a loss model")),
        }?;
        Ok(Self { handle, model: Model { handle: model.handle.clone() }, needs_grad })
    }

    /// The model that it trains.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// A copy of the model with the moving average of the weights, which [`TrainerOptions::average`] keeps.
    pub fn averaged_model(&self) -> Result<Model> {
        Ok(Model { handle: create!(ongrad_trainer_averaged_model(self.handle.raw()))? })
    }

    /// Its optimizer's [`needs_grad`](Optimizer::needs_grad).
    pub fn needs_grad(&self) -> bool {
        self.needs_grad
    }

    /// What will train, what was recovered of the model that was exported, and what was guessed.
    pub fn summary(&self) -> Result<Summary> {
        Summary::from_json(&create!(ongrad_trainer_summary(self.handle.raw()))?.json()?)
    }

    /// What it trains.
    pub fn weight_names(&self) -> Result<Vec<String>> {
        create!(ongrad_trainer_weight_names(self.handle.raw()))?.strings()
    }

    /// Those of them that no step so far had a gradient for. It is empty before the first step.
    pub fn unreached_weights(&self) -> Result<Vec<String>> {
        create!(ongrad_trainer_unreached_weights(self.handle.raw()))?.strings()
    }

    /// The updates made, which is the time of a schedule.
    pub fn step_count(&self) -> Result<u64> {
        Ok(get!(ongrad_trainer_step_count(self.handle.raw()))? as u64)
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

    /// Makes an update of the batches that have [accumulated](TrainerOptions::accumulate), if any.
    pub fn flush(&self) -> Result<()> {
        call!(ongrad_trainer_flush(self.handle.raw()))
    }

    /// A tape for a loss in your own code: of the weights that train, in this trainer's mode, and with the random
    /// numbers of its next step.
    pub fn forward<'a>(&self, inputs: impl Into<TensorMap<'a>>) -> Result<Tape> {
        let inputs = inputs.into();
        Ok(Tape { handle: create!(ongrad_trainer_forward(self.handle.raw(), inputs.to_handle()?.raw()))? })
    }

    /// Takes a step, running statistics included, from any tape of the model. The gradients are those of the tape's
    /// outputs, or those that [`Tape::backward`] gives.
    pub fn apply<'a>(&self, tape: &Tape, gradients: impl Into<TensorMap<'a>>) -> Result<()> {
        let gradients = gradients.into();
        call!(ongrad_trainer_apply(self.handle.raw(), tape.handle.raw(), gradients.to_handle()?.raw()))
    }

    /// Steps through a `&DataLoader`, or other [`Batches`], so many times. Steps that were taken before an error stay
    /// taken. If the trainer has loaded the checkpoint of an unfinished fit, this finishes that one.
    ///
    /// A trainer has one fit at a time: beginning another makes the earlier one fail.
    pub fn fit<'a>(&self, data: impl Into<Batches<'a>>, epochs: usize) -> Result<History> {
        self.fit_with_options(data, FitOptions::new().epochs(epochs))
    }

    /// The same, with validation, early stopping, checkpoints or callbacks.
    pub fn fit_with_options<'a>(&self, data: impl Into<Batches<'a>>, options: FitOptions<'_>) -> Result<History> {
        fit::run(self, Some(data.into()), options)
    }

    /// One pass in inference mode, which changes nothing. It gives "loss", and each metric by its
    /// [name](Metric::name).
    pub fn evaluate<'a>(
        &self,
        data: impl Into<Batches<'a>>,
        metrics: impl IntoIterator<Item = Metric>,
    ) -> Result<BTreeMap<String, f64>> {
        let mut options = FitOptions::new().validation(data).metrics(metrics);
        options.options.set("only_validate", true);
        let curves = fit::run(self, None, options)?.curves;
        Ok(curves.into_iter().filter_map(|(name, values)| Some((name, *values.first()?))).collect())
    }

    /// Writes one safetensors file, atomically, from which training goes on bit for bit. It knows where a fit was.
    pub fn save_checkpoint(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save(path.as_ref(), None)
    }

    /// The same, with the position of a loader that a loop of your own goes through.
    pub fn save_checkpoint_with_loader(&self, path: impl AsRef<Path>, loader: &DataLoader<'_>) -> Result<()> {
        self.save(path.as_ref(), Some(&loader.handle))
    }

    /// Goes back to a checkpoint. A file that is damaged, newer, or of another model, optimizer or choice of weights is
    /// refused, and the trainer is as it was.
    pub fn load_checkpoint(&self, path: impl AsRef<Path>) -> Result<()> {
        self.load(path.as_ref(), None)
    }

    /// The same, and the loader's [next epoch](DataLoader::next_epoch) goes on after the last batch that was taken.
    pub fn load_checkpoint_with_loader(&self, path: impl AsRef<Path>, loader: &DataLoader<'_>) -> Result<()> {
        self.load(path.as_ref(), Some(&loader.handle))
    }

    fn save(&self, path: &Path, loader: Option<&Handle<sys::ongrad_loader>>) -> Result<()> {
        call!(ongrad_trainer_save_checkpoint(self.handle.raw(), c_path(path)?.as_ptr(), or_null(loader)))
    }

    fn load(&self, path: &Path, loader: Option<&Handle<sys::ongrad_loader>>) -> Result<()> {
        call!(ongrad_trainer_load_checkpoint(self.handle.raw(), c_path(path)?.as_ptr(), or_null(loader)))
    }
}
