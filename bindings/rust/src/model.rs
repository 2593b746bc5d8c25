use std::collections::BTreeMap;
use std::path::Path;

use ongrad_sys as sys;

use crate::ffi::{self, Handle, c_path, c_string};
use crate::inspection::{Inspection, NamedTensor, Signature};
use crate::{ForwardOptions, Result, SaveOptions, Tape, Tensor, TensorMap, json};

/// An ONNX model.
///
/// Its trainers and tapes share it, so its weights change behind `&self`, under the library's lock.
///
/// ```
/// use ongrad::{Model, Tensor};
///
/// # std::env::set_current_dir("../../tests/data").unwrap();
/// let model = Model::load("mlp.onnx")?;
/// let outputs = model.run([("x", Tensor::from_slice(&[1, 5], &[0.0_f32; 5])?)])?;
/// assert_eq!(outputs.get("logits")?.shape(), [1, 10]);
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Debug)]
pub struct Model {
    pub(crate) handle: Handle<sys::ongrad_model>,
}

impl Model {
    /// Loads a file, with any external data beside it. A model with unsupported operators loads, so that it can be
    /// inspected.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { handle: create!(ongrad_model_load(c_path(path.as_ref())?.as_ptr()))? })
    }

    /// Loads the bytes of a file that has no external data.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with_folder(bytes, "")
    }

    /// Loads the bytes of a file whose external data is in this folder.
    pub fn from_bytes_with_folder(bytes: &[u8], folder: impl AsRef<Path>) -> Result<Self> {
        let (data, size, folder) = (bytes.as_ptr().cast(), bytes.len() as u64, c_path(folder.as_ref())?);
        Ok(Self { handle: create!(ongrad_model_from_bytes(data, size, folder.as_ptr()))? })
    }

    /// Writes the model's own graph, in its inference form and with the present weights. A failed save leaves an
    /// earlier file whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_with_options(path, &SaveOptions::new())
    }

    /// The same, with options.
    pub fn save_with_options(&self, path: impl AsRef<Path>, options: &SaveOptions) -> Result<()> {
        call!(ongrad_model_save(self.handle.raw(), c_path(path.as_ref())?.as_ptr(), options.options.text()?.as_ptr()))
    }

    /// What [`save`](Self::save) writes.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(create!(ongrad_model_to_bytes(self.handle.raw()))?.bytes()?.to_vec())
    }

    /// The inputs, in the file's order.
    pub fn input_names(&self) -> Result<Vec<String>> {
        create!(ongrad_model_input_names(self.handle.raw()))?.strings()
    }

    /// The outputs, in the file's order.
    pub fn output_names(&self) -> Result<Vec<String>> {
        create!(ongrad_model_output_names(self.handle.raw()))?.strings()
    }

    /// The stored tensors that train by default, in the file's order.
    pub fn weight_names(&self) -> Result<Vec<String>> {
        create!(ongrad_model_weight_names(self.handle.raw()))?.strings()
    }

    /// The float initializers, weights or not.
    pub fn initializer_names(&self) -> Result<Vec<String>> {
        create!(ongrad_model_initializer_names(self.handle.raw()))?.strings()
    }

    /// Copies of the weights, in the file's order.
    pub fn weights(&self) -> Result<TensorMap<'static>> {
        self.weight_names()?.into_iter().map(|name| self.weight(&name).map(|value| (name, value))).collect()
    }

    /// A copy of any stored tensor, weight or not.
    pub fn weight(&self, name: &str) -> Result<Tensor<'static>> {
        Tensor::from_handle(create!(ongrad_model_get_weight(self.handle.raw(), c_string(name)?.as_ptr()))?)
    }

    /// Copies a value of the same shape into any stored tensor.
    pub fn set_weight(&self, name: &str, value: &Tensor<'_>) -> Result<()> {
        call!(ongrad_model_set_weight(self.handle.raw(), c_string(name)?.as_ptr(), value.handle.raw()))
    }

    /// What trains, what does not and why, and what is unsupported.
    pub fn inspect(&self) -> Result<Inspection> {
        Inspection::from_json(&create!(ongrad_model_inspect(self.handle.raw()))?.json()?)
    }

    /// The declared types of the inputs and outputs.
    pub fn signature(&self) -> Result<Signature> {
        Signature::from_json(&create!(ongrad_model_signature(self.handle.raw()))?.json()?)
    }

    /// Every named tensor, for the edits that cut or extend the model at one.
    pub fn tensors(&self) -> Result<Vec<NamedTensor>> {
        json::list(&create!(ongrad_model_tensors(self.handle.raw()))?.json()?, NamedTensor::from_json)
    }

    /// Names the columns of an input or an output. The saved file keeps them. No names forgets them.
    pub fn set_columns(&self, port: &str, names: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        let (port, names) = (c_string(port)?, ffi::names(names)?);
        call!(ongrad_model_set_columns(self.handle.raw(), port.as_ptr(), names.raw()))
    }

    /// For a table with these columns, the position of each that the port takes.
    pub fn column_order(&self, port: &str, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Vec<usize>> {
        let (port, names) = (c_string(port)?, ffi::names(names)?);
        let order = create!(ongrad_model_column_order(self.handle.raw(), port.as_ptr(), names.raw()))?;
        Ok(Tensor::from_handle(order)?.as_slice::<i64>()?.iter().map(|&position| position as usize).collect())
    }

    /// The label of each column of a classifier's scores, if the file lists them.
    pub fn classes(&self) -> Result<Option<Tensor<'static>>> {
        let labels = get!(ongrad_model_classes(self.handle.raw()))?;
        // SAFETY: The call hands over a new handle, or null.
        unsafe { Handle::own(labels) }.map(Tensor::from_handle).transpose()
    }

    /// A copy of the file's `metadata_props`.
    pub fn metadata(&self) -> Result<BTreeMap<String, String>> {
        json::map(&create!(ongrad_model_metadata(self.handle.raw()))?.json()?, json::string)
    }

    /// Sets one of the `metadata_props`, which the saved file keeps. An empty value removes the key.
    pub fn set_metadata(&self, key: &str, value: &str) -> Result<()> {
        call!(ongrad_model_set_metadata(self.handle.raw(), c_string(key)?.as_ptr(), c_string(value)?.as_ptr()))
    }

    /// Keeps a copy of a batch that the model runs on, for edits that cannot find sizes for its free axes.
    pub fn set_example<'a>(&self, inputs: impl Into<TensorMap<'a>>) -> Result<()> {
        let inputs = inputs.into();
        call!(ongrad_model_set_example(self.handle.raw(), inputs.to_handle()?.raw()))
    }

    /// The outputs, in inference mode.
    pub fn run<'a>(&self, inputs: impl Into<TensorMap<'a>>) -> Result<TensorMap<'static>> {
        let inputs = inputs.into();
        TensorMap::from_handle(create!(ongrad_model_run(self.handle.raw(), inputs.to_handle()?.raw()))?)
    }

    /// Runs the model for a later backward pass, and changes nothing in it. The tape has its own copy of the inputs,
    /// which may also name weights, and then stand in for them.
    pub fn forward<'a>(&self, inputs: impl Into<TensorMap<'a>>, options: &ForwardOptions) -> Result<Tape> {
        let (inputs, options) = (inputs.into(), options.options.text()?);
        let handle = create!(ongrad_model_forward(self.handle.raw(), inputs.to_handle()?.raw(), options.as_ptr()))?;
        Ok(Tape { handle })
    }
}
