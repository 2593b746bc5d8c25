use ongrad_sys as sys;

use crate::ffi::Handle;
use crate::{Result, Tensor, TensorMap};

/// A forward pass that can be differentiated. [`Model::forward`](crate::Model::forward) and
/// [`Trainer::forward`](crate::Trainer::forward) make one.
///
/// ```
/// use ongrad::{ForwardOptions, Model, Tensor};
///
/// # std::env::set_current_dir("../../tests/data").unwrap();
/// let model = Model::load("mlp.onnx")?;
/// let tape = model.forward(Tensor::from_slice(&[1, 5], &[1.0_f32; 5])?, &ForwardOptions::new().wrt(["2.bias"]))?;
/// let gradients = tape.backward([("logits", Tensor::from_slice(&[1, 10], &[0.5_f32; 10])?)])?;
/// assert_eq!(gradients.get("2.bias")?.as_slice::<f32>()?, [0.5; 10]);
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Debug)]
pub struct Tape {
    pub(crate) handle: Handle<sys::ongrad_tape>,
}

impl Tape {
    /// The results of the forward pass.
    pub fn outputs(&self) -> Result<TensorMap<'static>> {
        TensorMap::from_handle(create!(ongrad_tape_outputs(self.handle.raw()))?)
    }

    /// Copies of what the backward pass keeps: the inputs, then intermediates.
    pub fn saved_tensors(&self) -> Result<Vec<Tensor<'static>>> {
        let saved = TensorMap::from_handle(create!(ongrad_tape_saved_tensors(self.handle.raw()))?)?;
        Ok(saved.into_iter().map(|(_, tensor)| tensor).collect())
    }

    /// One gradient for each of `wrt`. An output that is left out counts as zero. It is an error once a weight has
    /// changed since the forward pass.
    pub fn backward<'a>(&self, output_gradients: impl Into<TensorMap<'a>>) -> Result<TensorMap<'static>> {
        let arriving = output_gradients.into();
        TensorMap::from_handle(create!(ongrad_tape_backward(self.handle.raw(), arriving.to_handle()?.raw()))?)
    }
}
