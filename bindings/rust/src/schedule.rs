use crate::options::Options;
use crate::{Error, Result};

/// A learning rate that depends on time. A trainer's time is the number of steps that it has taken.
///
/// ```
/// assert_eq!(ongrad::Schedule::inverse_power(0.1, 0.5).rate(3)?, 0.05);
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Schedule {
    pub(crate) options: Options,
}

impl Schedule {
    fn options(kind: &str, rate: f64) -> Options {
        Options::default().with("kind", kind).with("learning_rate", rate)
    }

    /// Always `rate`.
    pub fn constant(rate: f64) -> Self {
        Self { options: Self::options("constant", rate) }
    }

    /// `rate / (time + 1)^power`
    pub fn inverse_power(rate: f64, power: f64) -> Self {
        Self { options: Self::options("inverse_power", rate).with("power", power) }
    }

    /// `rate * half_life / (half_life + time)`
    pub fn inverse_time(rate: f64, half_life: f64) -> Self {
        Self { options: Self::options("inverse_time", rate).with("half_life", half_life) }
    }

    /// The rate at a time, which counts from 0.
    pub fn rate(&self, time: u64) -> Result<f64> {
        let time = time.try_into().map_err(|_| Error::invalid(format!("the time {time} is too large")))?;
        get!(ongrad_schedule_rate(self.options.text()?.as_ptr(), time))
    }
}
