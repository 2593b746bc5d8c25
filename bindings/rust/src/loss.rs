//! Losses. Each builder converts to a [`Loss`].

use std::sync::OnceLock;

use ongrad_sys as sys;

use crate::ffi::{Handle, or_null};
use crate::options::{OptionValue, Options};
use crate::{Result, Tensor, TensorMap};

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
        let evaluator = create!(ongrad_loss_create(self.options.text()?.as_ptr()))?;
        Ok(self.evaluator.get_or_init(|| evaluator))
    }
}

impl From<&Loss> for Loss {
    fn from(loss: &Loss) -> Self {
        loss.clone()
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
                Self { options: loss.options.with("loss", $kind), evaluator: OnceLock::new() }
            }
        }
    };
}

loss! {
    /// For class numbers from 0. Where a model ends in Softmax or LogSoftmax, it uses the logits behind that.
    CrossEntropy "cross_entropy" {
        /// Reads the output as logits, or as probabilities, whatever the model ends in.
        #[allow(clippy::wrong_self_convention)]
        from_logits: bool;
        /// The axis of the classes, where the labels fit more than one.
        class_axis: i64;
    }
}

loss! {
    /// The squared difference from a target of the output's shape.
    MeanSquaredError "mse" {}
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
    LogLoss "log" {
        /// How far the probability is kept from 0 and 1: 1e-5 by default.
        epsilon: f64;
    }
}
