use crate::ffi::c_string;
use crate::options::{Names, Options};
use crate::{Model, Result};

/// Each edit gives a copy with weights of its own, and leaves this model alone.
impl Model {
    /// Takes any multiple of the batch size that the file fixes. It is checked against separate runs.
    pub fn with_free_batch(&self) -> Result<Self> {
        self.edited("free_batch", Options::default())
    }

    /// Gives a weight of its own to each reader of the weights that an exporter seems to have merged.
    pub fn with_split_weights(&self) -> Result<Self> {
        self.edited("split_weights", Options::default())
    }

    /// The same, for these weights.
    pub fn with_split_weights_named(&self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        self.edited("split_weights", Options::default().with("names", Names(names)))
    }

    /// Trains each weight as one with those that it equals or transposes.
    pub fn with_tied_weights(&self) -> Result<Self> {
        self.edited("tie_weights", Options::default())
    }

    /// The same, for these weights.
    pub fn with_tied_weights_named(&self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        self.edited("tie_weights", Options::default().with("names", Names(names)))
    }

    fn edited(&self, kind: &str, options: Options) -> Result<Self> {
        let (kind, options) = (c_string(kind)?, options.text()?);
        Ok(Self { handle: create!(ongrad_model_edit(self.handle.raw(), kind.as_ptr(), options.as_ptr()))? })
    }
}
