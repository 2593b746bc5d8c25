//! Losses. Each builder converts to a [`Loss`], and so does a [`Model`] that computes one.

use std::sync::OnceLock;

use ongrad_sys as sys;

use crate::ffi::{Handle, or_null};
use crate::options::Options;
pub use crate::records::{
    BinaryCrossEntropy, Contrastive, Cosine, CrossEntropy, Ctc, Dice, Distillation, Elastic, Focal, Huber, L1, Log,
    MeanSquaredError, ModelOutput, NextToken, Reduction,
};
use crate::{Error, Model, Result, Tensor, TensorMap};

/// Any loss, for a [`Trainer`](crate::Trainer) or for a training loop of your own.
///
/// ```
/// use ongrad::{Loss, Tensor, loss::MeanSquaredError};
///
/// let (output, target) = (Tensor::from_slice(&[2], &[1.0, 3.0])?, Tensor::from_slice(&[2], &[0.0, 0.0])?);
/// let evaluation = Loss::from(MeanSquaredError::new()).evaluate(&output, &target, None)?;
/// assert_eq!(evaluation.loss.to_scalar::<f64>()?, 5.0);
/// assert_eq!(evaluation.gradient.as_slice::<f64>()?, [1.0, 3.0]);
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Loss {
    pub(crate) options: Options,
    pub(crate) model: Option<Handle<sys::ongrad_model>>,
    evaluator: OnceLock<Handle<sys::ongrad_loss>>,
}

/// What [`Loss::evaluate`] gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// The loss, as a scalar.
    pub loss: Tensor<'static>,
    /// Its gradient with respect to the output.
    pub gradient: Tensor<'static>,
    /// What the loss sums.
    pub terms: Tensor<'static>,
}

impl Loss {
    pub(crate) fn named(name: &str, options: Options) -> Self {
        Self { options: options.with("loss", name), model: None, evaluator: OnceLock::new() }
    }

    /// The loss of an output, and its gradient. Sample weights multiply the terms of each row.
    /// A loss that is a model serves only a trainer.
    pub fn evaluate(
        &self,
        output: &Tensor<'_>,
        target: &Tensor<'_>,
        sample_weights: Option<&Tensor<'_>>,
    ) -> Result<Evaluation> {
        let weights = or_null(sample_weights.map(|weights| &weights.handle));
        let evaluator = self.evaluator()?.raw();
        let results = create!(ongrad_loss_evaluate(evaluator, output.handle.raw(), target.handle.raw(), weights))?;
        let results = TensorMap::from_handle(results)?;
        let take = |name| results.get(name).cloned();
        Ok(Evaluation { loss: take("loss")?, gradient: take("gradient")?, terms: take("terms")? })
    }

    /// Kept, since it holds the plans for the shapes that it has seen.
    fn evaluator(&self) -> Result<&Handle<sys::ongrad_loss>> {
        if let Some(evaluator) = self.evaluator.get() {
            return Ok(evaluator);
        }
        if self.model.is_some() {
            return Err(Error::invalid("a loss that is a model serves only a trainer; use Model::forward on it"));
        }
        let evaluator = create!(ongrad_loss_create(self.options.text()?.as_ptr()))?;
        Ok(self.evaluator.get_or_init(|| evaluator))
    }
}

impl From<&Loss> for Loss {
    fn from(loss: &Loss) -> Self {
        loss.clone()
    }
}

/// The loss is the mean of the model's first output, or the sum of that over an output named `count`. The model's own
/// weights train too. Each of its inputs reads, by name:
///
/// - a tensor of the model that trains, or `output` for the one that
///   [`TrainerOptions::output`](crate::TrainerOptions::output) names;
/// - `target` or `sample_weights`;
/// - `<pass>/<tensor>`: that tensor in another pass through the same weights, which the batch's inputs `<pass>/<input>`
///   feed. The second inputs of a [paired](crate::Batch::paired) batch feed the pass `target`;
/// - or else the batch's input of that name.
impl From<&Model> for Loss {
    fn from(model: &Model) -> Self {
        Self { options: Options::default(), model: Some(model.handle.clone()), evaluator: OnceLock::new() }
    }
}
