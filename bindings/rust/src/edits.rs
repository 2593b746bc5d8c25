use crate::ffi::c_string;
use crate::options::{Names, Options};
use crate::{ExtensionOptions, HeadOptions, MeanPoolingOptions, Model, Result, Tensor};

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

    /// Lists these labels, strings or integers, as the [`classes`](Self::classes). The model must have a score for
    /// each label.
    pub fn with_classes(&self, labels: &Tensor<'_>) -> Result<Self> {
        Ok(Self { handle: create!(ongrad_model_with_classes(self.handle.raw(), labels.handle.raw()))? })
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

impl MeanPoolingOptions {
    /// Counts every step.
    #[must_use]
    pub fn without_mask(self) -> Self {
        self.mask("")
    }
}
