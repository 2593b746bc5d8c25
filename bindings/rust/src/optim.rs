//! Builders of an [`Optimizer`].
//!
//! ```
//! use ongrad::{Schedule, optim::Sgd};
//!
//! let optimizer = Sgd::new(Schedule::inverse_time(0.1, 1000.0)).momentum(0.9).nesterov(true).build()?;
//! # Ok::<(), ongrad::Error>(())
//! ```

use std::collections::BTreeMap;

use crate::options::{Names, OptionValue, Options};
use crate::{Optimizer, Output, Result, Schedule};

#[derive(Clone, Debug)]
enum Source {
    Number(f64),
    Schedule(Schedule),
    Tensor(Output),
}

/// An `f64`; or for a trainer a [`Schedule`]; or in a graph a scalar [`Output`].
#[derive(Clone, Debug)]
pub struct LearningRate(Source);

/// An `f64`, or in a graph a scalar [`Output`].
#[derive(Clone, Debug)]
pub struct Setting(Source);

impl From<f64> for LearningRate {
    fn from(rate: f64) -> Self {
        Self(Source::Number(rate))
    }
}

impl From<Schedule> for LearningRate {
    fn from(schedule: Schedule) -> Self {
        Self(Source::Schedule(schedule))
    }
}

impl<T: Into<Output>> From<T> for LearningRate {
    fn from(scalar: T) -> Self {
        Self(Source::Tensor(scalar.into()))
    }
}

impl From<f64> for Setting {
    fn from(number: f64) -> Self {
        Self(Source::Number(number))
    }
}

impl<T: Into<Output>> From<T> for Setting {
    fn from(scalar: T) -> Self {
        Self(Source::Tensor(scalar.into()))
    }
}

fn build(kind: &str, mut options: Options, settings: &BTreeMap<&'static str, Source>) -> Result<Optimizer> {
    let mut bound = Vec::new();
    for (&name, source) in settings {
        match source {
            Source::Number(number) => options.set(name, *number),
            Source::Schedule(schedule) => options.set(name, schedule.options.clone()),
            Source::Tensor(scalar) => bound.push((name, scalar)),
        }
    }
    let optimizer = Optimizer::create(kind, &options.with("bound", Names(bound.iter().map(|(name, _)| name))))?;
    bound.into_iter().try_for_each(|(name, scalar)| optimizer.bind(name, scalar))?;
    Ok(optimizer)
}

macro_rules! optimizer {
    ($(#[$doc:meta])* $name:ident $kind:literal { $($setters:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name {
            options: Options,
            settings: BTreeMap<&'static str, Source>,
        }

        impl $name {
            /// With the default options.
            pub fn new(learning_rate: impl Into<LearningRate>) -> Self {
                Self { options: Options::default(), settings: [("learning_rate", learning_rate.into().0)].into() }
            }

            setters! {
                $($setters)*
                /// In a graph, the name of its updates and slots.
                name: &str;
            }

            /// Checks the options, and makes the optimizer.
            pub fn build(&self) -> Result<Optimizer> {
                build($kind, self.options.clone(), &self.settings)
            }
        }
    };
}

optimizer! {
    /// Stochastic gradient descent, with PyTorch's arithmetic.
    Sgd "sgd" {
        /// 0 by default.
        momentum: f64;
        /// Looks ahead along the momentum.
        nesterov: bool;
        /// The multiple of a weight that is added to its gradient: 0 by default.
        weight_decay: f64;
    }
}

optimizer! {
    /// Adam, with PyTorch's arithmetic.
    Adam "adam" {
        /// The decays of the two moments: 0.9 and 0.999 by default.
        betas: [f64; 2];
        /// 1e-8 by default.
        epsilon: f64;
        /// The multiple of a weight that is added to its gradient: 0 by default.
        weight_decay: f64;
    }
}

optimizer! {
    /// Adam with a weight decay that shrinks the weights directly, with PyTorch's arithmetic.
    AdamW "adamw" {
        /// The decays of the two moments: 0.9 and 0.999 by default.
        betas: [f64; 2];
        /// 1e-8 by default.
        epsilon: f64;
        /// 0.01 by default.
        weight_decay: f64;
    }
}

optimizer! {
    /// onnxcustom's SGD, which keeps a velocity.
    VelocitySgd "velocity" {
        /// None by default.
        momentum: f64;
        /// Looks ahead along the velocity.
        nesterov: bool;
        /// The penalty on the weights' absolute values: 0 by default.
        l1: f64;
        /// The penalty on their squares: 0 by default.
        l2: f64;
    }
}

optimizer! {
    /// RMSProp, with the arithmetic of TensorFlow or of PyTorch.
    RmsProp "rmsprop" {
        /// Divides by the gradient's deviation from its mean.
        centered: bool;
        /// [`RmsPropConvention::OptimizerV2`] by default.
        convention: RmsPropConvention;
    }
}

impl RmsProp {
    fn with(mut self, name: &'static str, setting: Setting) -> Self {
        self.settings.insert(name, setting.0);
        self
    }

    /// The decay of the moving averages: 0.9 by default.
    #[must_use]
    pub fn decay(self, decay: impl Into<Setting>) -> Self {
        self.with("decay", decay.into())
    }

    /// 0 by default.
    #[must_use]
    pub fn momentum(self, momentum: impl Into<Setting>) -> Self {
        self.with("momentum", momentum.into())
    }

    /// 1e-10 by default.
    #[must_use]
    pub fn epsilon(self, epsilon: impl Into<Setting>) -> Self {
        self.with("epsilon", epsilon.into())
    }
}

/// Whose arithmetic [`RmsProp`] follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RmsPropConvention {
    /// TensorFlow's `optimizer_v2`: the mean square starts at epsilon.
    OptimizerV2,
    /// TensorFlow's `train` module: it starts at 1, and epsilon is added under the root.
    TrainV1,
    /// PyTorch's: it starts at 0, and epsilon is added to the root.
    Torch,
}

impl OptionValue for RmsPropConvention {
    fn into_json(self, _: &str) -> Result<serde_json::Value> {
        Ok(match self {
            Self::OptimizerV2 => "optimizer_v2".into(),
            Self::TrainV1 => "train_v1".into(),
            Self::Torch => "torch".into(),
        })
    }
}
