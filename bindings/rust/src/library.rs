use crate::json::{integer, list};
use crate::options::Options;
use crate::{Device, Result, ffi};

/// The version of the linked library, as "major.minor.patch".
pub fn version() -> Result<String> {
    unsafe { ffi::text(ongrad_sys::ongrad_version()) }
}

/// Sets how many threads a computation uses, the caller's included. Results do not depend on it.
pub fn set_num_threads(count: usize) -> Result<()> {
    call!(ongrad_set_num_threads(ffi::signed(count)?))
}

/// How many threads a computation uses: at first `ONGRAD_NUM_THREADS`, or else the cores that this process may use.
pub fn num_threads() -> Result<usize> {
    Ok(get!(ongrad_get_num_threads())? as usize)
}

/// The CPU, and then each device that Vulkan offers, the best first.
pub fn devices() -> Result<Vec<Device>> {
    list(&create!(ongrad_devices())?.json()?, Device::from_json)
}

/// Sets where models and graphs run, and new trainers train: "cpu", "gpu", "software", or a name from [`devices`].
pub fn set_device(name: &str) -> Result<()> {
    call!(ongrad_set_device(ffi::c_string(name)?.as_ptr()))
}

/// That device's name: at first the one that `ONGRAD_DEVICE` chooses, or else "cpu".
pub fn device() -> Result<String> {
    get!(ongrad_get_device()).and_then(|name| unsafe { ffi::text(name) })
}

/// Past what a model is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Of subgraphs and calls of local functions.
    Nesting,
    /// Of a tensor.
    Rank,
    /// Of a model, with each call of a function as a copy.
    Nodes,
    /// Of all the loops of one run, which are unrolled.
    Iterations,
    /// Bytes of all tensors and working memory together.
    Memory,
}

impl Limit {
    fn name(self) -> &'static str {
        ["nesting", "rank", "nodes", "iterations", "memory"][self as usize]
    }
}

/// Changes a limit for the whole process.
pub fn set_limit(limit: Limit, value: u64) -> Result<()> {
    call!(ongrad_set_limits(Options::default().with(limit.name(), value).text()?.as_ptr()))
}

/// What a limit is now.
pub fn limit(limit: Limit) -> Result<u64> {
    Ok(integer(&create!(ongrad_get_limits())?.json()?[limit.name()])? as u64)
}

/// The kernels in use, such as "avx2". The environment's `ONGRAD_ISA` forces a choice.
pub fn instruction_set() -> Result<String> {
    get!(ongrad_instruction_set()).and_then(|name| unsafe { ffi::text(name) })
}
