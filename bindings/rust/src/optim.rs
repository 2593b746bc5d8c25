//! Builders of an [`Optimizer`].
//!
//! ```
//! use ongrad::{Schedule, optim::Sgd};
//!
//! let optimizer = Sgd::new(Schedule::inverse_time(0.1, 1000.0)).momentum(0.9).nesterov(true).build()?;
//! # Ok::<(), ongrad::Error>(())
//! ```

use std::collections::BTreeMap;

use crate::options::{Names, Options};
pub use crate::records::{Adadelta, Adagrad, Adam, AdamW, RmsProp, RmsPropConvention, Sgd, VelocitySgd};
use crate::{Optimizer, Output, Result, Schedule};

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Number(f64),
    Schedule(Schedule),
    Tensor(Output),
}

/// An `f64`, a [`Schedule`], or in a graph a scalar [`Output`].
#[derive(Clone, Debug)]
pub struct LearningRate(pub(crate) Source);

/// An `f64`, or in a graph a scalar [`Output`].
#[derive(Clone, Debug)]
pub struct Setting(pub(crate) Source);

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

pub(crate) fn build(kind: &str, mut options: Options, settings: &BTreeMap<&'static str, Source>) -> Result<Optimizer> {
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
