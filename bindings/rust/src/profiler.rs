use std::path::Path;

use ongrad_sys as sys;

use crate::ffi::{self, Handle};
use crate::json::list;
use crate::{ProfileRow, Result};

/// Times all that Ongrad computes in this process, until it is stopped or dropped. One records at a time.
///
/// ```
/// use ongrad::{Model, Profiler, Tensor};
///
/// # std::env::set_current_dir("../../tests/data").unwrap();
/// let model = Model::load("mlp.onnx")?;
/// let profiler = Profiler::start()?;
/// model.run(Tensor::from_slice(&[1, 5], &[1.0_f32; 5])?)?;
/// for row in profiler.rows()? {
///     println!("{} {}: {:.3} ms", row.node, row.kernel, 1e3 * row.seconds);
/// }
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Debug)]
pub struct Profiler {
    handle: Handle<sys::ongrad_profiler>,
}

impl Profiler {
    /// Records from now on.
    pub fn start() -> Result<Self> {
        Ok(Self { handle: create!(ongrad_profiler_start())? })
    }

    /// What it has recorded stays.
    pub fn stop(&self) -> Result<()> {
        call!(ongrad_profiler_stop(self.handle.raw()))
    }

    /// The slowest first.
    pub fn rows(&self) -> Result<Vec<ProfileRow>> {
        list(&create!(ongrad_profiler_report(self.handle.raw()))?.json()?["rows"], ProfileRow::from_json)
    }

    /// Writes the first 200,000 kernel calls as JSON, for chrome://tracing or Perfetto.
    pub fn save_trace(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = ffi::c_path(path.as_ref())?;
        call!(ongrad_profiler_save_trace(self.handle.raw(), path.as_ptr()))
    }
}
