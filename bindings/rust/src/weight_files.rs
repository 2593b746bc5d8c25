use std::path::Path;

use crate::ffi::c_path;
use crate::options::{Names, Options};
use crate::{Model, Result};

/// Weights alone, as safetensors.
impl Model {
    /// Writes the weights and the running statistics. A failed save leaves an earlier file whole.
    pub fn save_weights(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_weights_with_options(path, &SaveWeightsOptions::new())
    }

    /// The same, with options.
    pub fn save_weights_with_options(&self, path: impl AsRef<Path>, options: &SaveWeightsOptions) -> Result<()> {
        let (path, options) = (c_path(path.as_ref())?, options.options.text()?);
        call!(ongrad_model_save_weights(self.handle.raw(), path.as_ptr(), options.as_ptr()))
    }

    /// Reads any safetensors file, a checkpoint included, and gives the names that it set.
    pub fn load_weights(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        self.load_weights_with_options(path, &LoadWeightsOptions::new())
    }

    /// The same, with options.
    pub fn load_weights_with_options(
        &self,
        path: impl AsRef<Path>,
        options: &LoadWeightsOptions,
    ) -> Result<Vec<String>> {
        let (path, options) = (c_path(path.as_ref())?, options.options.text()?);
        create!(ongrad_model_load_weights(self.handle.raw(), path.as_ptr(), options.as_ptr()))?.strings()
    }
}

/// What [`Model::save_weights_with_options`] writes.
#[derive(Clone, Debug, Default)]
pub struct SaveWeightsOptions {
    options: Options,
}

impl SaveWeightsOptions {
    /// The weights and the running statistics.
    pub fn new() -> Self {
        Self::default()
    }

    /// These stored tensors instead: names, or patterns with `*` and `?`.
    #[must_use]
    pub fn names(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { options: self.options.with("names", Names(names)) }
    }
}

/// What [`Model::load_weights_with_options`] accepts.
#[derive(Clone, Debug, Default)]
pub struct LoadWeightsOptions {
    options: Options,
}

impl LoadWeightsOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Whether the file must have every weight and nothing that the model lacks, and adapters must be of this
        /// base. By default they must.
        strict: bool;
    }
}
