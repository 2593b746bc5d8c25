use crate::{Result, ffi};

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

/// The kernels in use, such as "avx2". The environment's `ONGRAD_ISA` forces a choice.
pub fn instruction_set() -> Result<String> {
    get!(ongrad_instruction_set()).and_then(|name| unsafe { ffi::text(name) })
}
