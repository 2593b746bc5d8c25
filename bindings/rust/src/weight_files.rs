use std::path::Path;

use crate::ffi::c_path;
use crate::{LoadWeightsOptions, Model, Result, SaveWeightsOptions};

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
