use crate::options::Options;
use crate::{Error, Result};

/// A learning rate that depends on time. In a trainer or a graph, the time is the number of updates so far.
///
/// ```
/// let schedule = ongrad::Schedule::linear(1.0, 6).warmup_steps(2);
/// assert_eq!([schedule.rate(0)?, schedule.rate(1)?, schedule.rate(4)?], [0.5, 1.0, 0.5]);
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Schedule {
    pub(crate) options: Options,
}

impl Schedule {
    fn options(kind: &str, learning_rate: f64) -> Options {
        Options::default().with("kind", kind).with("learning_rate", learning_rate)
    }

    /// Always `learning_rate`.
    pub fn constant(learning_rate: f64) -> Self {
        Self { options: Self::options("constant", learning_rate) }
    }

    /// Falls along half a cosine to the final rate at `total_steps`, which includes the warm-up.
    pub fn cosine(learning_rate: f64, total_steps: u64) -> Self {
        Self { options: Self::options("cosine", learning_rate).with("total_steps", total_steps) }
    }

    /// Falls evenly to the final rate at `total_steps`, which includes the warm-up.
    pub fn linear(learning_rate: f64, total_steps: u64) -> Self {
        Self { options: Self::options("linear", learning_rate).with("total_steps", total_steps) }
    }

    /// Multiplies the rate by the [`factor`](Self::factor) after each `every` steps.
    pub fn step(learning_rate: f64, every: u64) -> Self {
        Self { options: Self::options("step", learning_rate).with("every", every) }
    }

    /// `learning_rate / (time + 1)^power`
    pub fn inverse_power(learning_rate: f64, power: f64) -> Self {
        Self { options: Self::options("inverse_power", learning_rate).with("power", power) }
    }

    /// `learning_rate * half_life / (half_life + time)`
    pub fn inverse_time(learning_rate: f64, half_life: f64) -> Self {
        Self { options: Self::options("inverse_time", learning_rate).with("half_life", half_life) }
    }

    setters! {
        /// The rate first rises evenly over so many steps, and the schedule's own time starts then.
        warmup_steps: u64;
        /// Where a cosine or linear schedule ends: 0 by default. For the others it is an error.
        final_rate: f64;
        /// What a step schedule multiplies by: 0.1 by default. For the others it is an error.
        factor: f64;
    }

    /// The rate at a time, which counts from 0.
    pub fn rate(&self, time: u64) -> Result<f64> {
        let time = time.try_into().map_err(|_| Error::invalid(format!("the time {time} is too large")))?;
        get!(ongrad_schedule_rate(self.options.text()?.as_ptr(), time))
    }
}
