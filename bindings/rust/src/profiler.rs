use std::path::Path;

use ongrad_sys as sys;

use crate::Result;
use crate::ffi::{self, Handle};
use crate::json::{integer, list, number, string};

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

/// The totals of one kind of kernel for one node, or for its gradient.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProfileRow {
    /// Its name and operator.
    pub node: String,
    /// Such as "matmul".
    pub kernel: String,
    /// How often it ran.
    pub calls: u64,
    /// The time of all calls.
    pub seconds: f64,
    /// Two for each multiply-add of a product or a convolution, and one for each other operation on an element.
    pub flops: f64,
    /// The sizes of its operands.
    pub bytes: f64,
    /// Billions of operations a second.
    pub gflops: f64,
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
        list(&create!(ongrad_profiler_report(self.handle.raw()))?.json()?["rows"], |row| {
            Ok(ProfileRow {
                node: string(&row["node"])?,
                kernel: string(&row["kernel"])?,
                calls: integer(&row["calls"])? as u64,
                seconds: number(&row["seconds"])?,
                flops: number(&row["flops"])?,
                bytes: number(&row["bytes"])?,
                gflops: number(&row["gflops"])?,
            })
        })
    }

    /// Writes the first 200,000 kernel calls as JSON, for chrome://tracing or Perfetto.
    pub fn save_trace(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = ffi::c_path(path.as_ref())?;
        call!(ongrad_profiler_save_trace(self.handle.raw(), path.as_ptr()))
    }
}
