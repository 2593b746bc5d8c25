//! Losses. Each builder converts to a [`Loss`], and so does a [`Model`] that computes one.

use std::sync::OnceLock;

use ongrad_sys as sys;

use crate::ffi::{Handle, or_null};
use crate::options::{List, OptionValue, Options};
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

/// How a loss combines its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reduction {
    /// Their mean.
    Mean,
    /// Their sum.
    Sum,
}

impl OptionValue for Reduction {
    fn into_json(self, _: &str) -> Result<serde_json::Value> {
        Ok(match self {
            Self::Mean => "mean".into(),
            Self::Sum => "sum".into(),
        })
    }
}

macro_rules! loss {
    ($(#[$doc:meta])* $name:ident $kind:literal { $($setters:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        pub struct $name {
            options: Options,
        }

        impl $name {
            /// With the default options.
            pub fn new() -> Self {
                Self::default()
            }

            setters! {
                /// The mean by default.
                reduction: Reduction;
                $($setters)*
            }
        }

        impl From<$name> for Loss {
            fn from(loss: $name) -> Self {
                Self { options: loss.options.with("loss", $kind), model: None, evaluator: OnceLock::new() }
            }
        }
    };
}

macro_rules! classification_loss {
    ($(#[$doc:meta])* $name:ident $kind:literal) => {
        loss! {
            $(#[$doc])*
            $name $kind {
                /// Reads the output as logits, or as probabilities, whatever the model ends in.
                #[allow(clippy::wrong_self_convention)]
                from_logits: bool;
                /// The axis of the classes, where the labels fit more than one.
                class_axis: i64;
                /// The label that counts for nothing: -100 by default.
                ignored_label: i64;
                /// The share of each target that is spread evenly over the classes: 0 by default.
                label_smoothing: f64;
            }
        }

        impl $name {
            /// One factor for each class.
            #[must_use]
            pub fn class_weights(self, weights: impl IntoIterator<Item = f64>) -> Self {
                Self { options: self.options.with("class_weights", List(weights)) }
            }
        }
    };
}

classification_loss! {
    /// For a label or a row of probabilities, for each row or each token. Labels are the file's own classes if it lists
    /// any, and otherwise count from 0. Where a model ends in Softmax or LogSoftmax, it uses the logits behind that.
    CrossEntropy "cross_entropy"
}

classification_loss! {
    /// For targets from 0 to 1, one for each score. Where a model ends in Sigmoid, it uses the logits behind that.
    BinaryCrossEntropy "binary_cross_entropy"
}

impl BinaryCrossEntropy {
    /// For each class, a factor on the loss of its positive examples.
    #[must_use]
    pub fn positive_weights(self, weights: impl IntoIterator<Item = f64>) -> Self {
        Self { options: self.options.with("positive_weights", List(weights)) }
    }
}

loss! {
    /// The squared difference from a target of the output's shape.
    MeanSquaredError "mse" {}
}

loss! {
    /// The absolute difference from a target of the output's shape.
    L1 "l1" {}
}

loss! {
    /// Half the squared difference near the target, and linear further off.
    Huber "huber" {
        /// The difference at which it turns linear: 1 by default.
        delta: f64;
    }
}

loss! {
    /// One minus the cosine between the output and the target, along the last axis.
    Cosine "cosine" {}
}

loss! {
    /// Each row must pick its own partner, by cosine, from among all the rows of the other side. A trainer takes
    /// [paired](crate::Batch::paired) batches, and runs both sides through the same weights.
    Contrastive "contrastive" {
        /// What the cosines are divided by: 0.05 by default.
        temperature: f64;
        /// The partners pick too.
        symmetric: bool;
    }
}

loss! {
    /// How far the probabilities of the classes are from those of a [teacher](crate::TrainerOptions::teacher).
    Distillation "distillation" {
        /// What the logits of both are divided by: 2 by default.
        temperature: f64;
        /// Reads both outputs as logits, or as probabilities, whatever the models end in.
        #[allow(clippy::wrong_self_convention)]
        from_logits: bool;
        /// The axis of the classes, where the output has more than two.
        class_axis: i64;
    }
}

loss! {
    /// The output is the loss already, and a trainer takes no target. It is also the one to give a trainer whose steps
    /// all come from [`Trainer::apply`](crate::Trainer::apply).
    ModelOutput "output" {}
}

loss! {
    /// For each row, the sum of `l1_weight` · |r| + `l2_weight` · r² over its residuals.
    Elastic "elastic" {
        /// 0.5 by default.
        l1_weight: f64;
        /// 0.5 by default.
        l2_weight: f64;
    }
}

loss! {
    /// The logistic loss of raw scores, for labels from 0 to 1.
    Log "log" {
        /// How far the probability is kept from 0 and 1: 1e-5 by default.
        epsilon: f64;
    }
}
