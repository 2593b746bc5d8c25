use std::collections::BTreeMap;

use serde_json::Value;

use crate::Result;
use crate::ffi::present;
use crate::json::{flag, list, number, string};

/// Where a fit is, after a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Counts from 0.
    pub epoch: usize,
    /// The batches done so far, over all epochs.
    pub step: usize,
    /// The batches that all epochs have, or 0 while that is not known.
    pub total_steps: usize,
    /// The loss of this step.
    pub loss: f64,
}

/// What a fit has measured, before it was resumed too.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct History {
    /// Each epoch's mean.
    pub losses: Vec<f64>,
    /// The loss of each step.
    pub step_losses: Vec<f64>,
    /// For each epoch: "loss" and each [metric](crate::Metric::name), the same with "validation_" before them, and
    /// "learning_rate".
    pub curves: BTreeMap<String, Vec<f64>>,
    /// The best by the [monitored](crate::FitOptions::monitor) curve, once an epoch has ended.
    pub best_epoch: Option<usize>,
    /// Whether the [patience](crate::FitOptions::patience) ran out.
    pub stopped_early: bool,
    /// Whether it was [cancelled](crate::FitDecision::Cancel).
    pub cancelled: bool,
    /// The weights that should train, and that no step had a gradient for.
    pub unreached_weights: Vec<String>,
}

impl History {
    pub(crate) fn followed_by(mut self, added: Self) -> Self {
        self.losses.extend(added.losses);
        self.step_losses.extend(added.step_losses);
        for (name, values) in added.curves {
            self.curves.entry(name).or_default().extend(values);
        }
        Self { losses: self.losses, step_losses: self.step_losses, curves: self.curves, ..added }
    }

    pub(crate) fn from_json(report: &Value) -> Result<Self> {
        let curve = |(name, values): (&String, _)| Ok((name.clone(), list(values, number)?));
        Ok(Self {
            losses: list(&report["losses"], number)?,
            step_losses: list(&report["step_losses"], number)?,
            curves: present(report["curves"].as_object())?.iter().map(curve).collect::<Result<_>>()?,
            best_epoch: report["best_epoch"].as_u64().map(|epoch| epoch as usize),
            stopped_early: flag(&report["stopped_early"])?,
            cancelled: flag(&report["cancelled"])?,
            unreached_weights: list(&report["unreached_weights"], string)?,
        })
    }
}
