use crate::ffi::c_string;
use crate::options::{Names, Options};
use crate::{Model, Result};

/// Each edit gives a copy with weights of its own, and leaves this model alone.
impl Model {
    /// Changes nothing. The copy can serve other threads while this model trains.
    pub fn copy(&self) -> Result<Self> {
        self.edited("copy", Options::default())
    }

    /// Cuts the model at these tensors. What they do not need is dropped, inputs included.
    pub fn with_outputs(&self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        self.edited("outputs", Options::default().with("names", Names(names)))
    }

    /// Adds a new linear layer, whose weights are `head.weight` and `head.bias`. In a detector, it replaces the class
    /// layers and keeps the boxes.
    pub fn with_head(&self, classes: usize, options: &HeadOptions) -> Result<Self> {
        self.edited("head", options.options.clone().with("classes", classes))
    }

    /// Gives the output `embedding`: the mean of each sequence in `[batch, steps, features]`, padding left out.
    pub fn with_mean_pooling(&self, options: &MeanPoolingOptions) -> Result<Self> {
        self.edited("mean_pooling", options.options.clone())
    }

    /// Appends a copy of another model, such as [`Graph::to_model`](crate::Graph::to_model) makes, and has the outputs
    /// of that.
    pub fn with_extension(&self, extension: &Model, options: &ExtensionOptions) -> Result<Self> {
        let options = options.options.text()?;
        Ok(Self { handle: create!(ongrad_model_extend(self.handle.raw(), extension.handle.raw(), options.as_ptr()))? })
    }

    /// Takes any batch size, where the file fixes one. It is checked against separate runs.
    pub fn with_free_batch(&self) -> Result<Self> {
        self.edited("free_batch", Options::default())
    }

    /// Gives a weight of its own to each reader of the weights that still seem merged.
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

    pub(crate) fn edited(&self, kind: &str, options: Options) -> Result<Self> {
        let (kind, options) = (c_string(kind)?, options.text()?);
        Ok(Self { handle: create!(ongrad_model_edit(self.handle.raw(), kind.as_ptr(), options.as_ptr()))? })
    }
}

/// Where [`Model::with_head`] puts its layer.
#[derive(Clone, Debug, Default)]
pub struct HeadOptions {
    options: Options,
}

impl HeadOptions {
    /// In place of the linear layer that makes the first float output, or after that output if none does.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The tensor that the layer follows instead.
        after: &str;
        /// It decides the first weights: 0 by default.
        seed: u64;
    }
}

/// What [`Model::with_mean_pooling`] averages.
#[derive(Clone, Debug, Default)]
pub struct MeanPoolingOptions {
    options: Options,
}

impl MeanPoolingOptions {
    /// The first float output, masked by `attention_mask`.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The tensor that is 0 at the padding.
        mask: &str;
        /// The tensor to average.
        after: &str;
        /// Scales each embedding to length 1.
        normalize: bool;
    }

    /// Counts every step.
    #[must_use]
    pub fn without_mask(self) -> Self {
        self.mask("")
    }
}

/// How [`Model::with_extension`] joins two models.
#[derive(Clone, Debug, Default)]
pub struct ExtensionOptions {
    options: Options,
}

impl ExtensionOptions {
    /// Each input of the extension reads the model's tensor of its name. Unless one reads a computed tensor so, the
    /// first of the rest, or else the very first, reads the first float output. Any others become inputs.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tensors that the extension's first inputs read.
    #[must_use]
    pub fn after(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { options: self.options.with("after", Names(names)) }
    }

    /// The extension's inputs that read those tensors, in place of its first ones.
    #[must_use]
    pub fn inputs(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { options: self.options.with("inputs", Names(names)) }
    }
}
