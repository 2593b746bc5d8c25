use std::marker::PhantomData;

use ongrad_sys as sys;

use crate::ffi::{Handle, or_null};
use crate::{Result, Tensor, TensorMap};

/// Inputs and their target: the rows of one step, or all the rows of a [`DataLoader`](crate::DataLoader).
///
/// It shares the tensors' memory, which therefore cannot change while the batch is in use:
///
/// ```compile_fail,E0506
/// # use ongrad::{Batch, Tensor};
/// let mut values = [1.0_f32];
/// let batch = Batch::without_target(Tensor::from_slice(&[1], &values).unwrap()).unwrap();
/// values[0] = 2.0;
/// batch.inputs();
/// ```
#[derive(Debug)]
pub struct Batch<'a> {
    pub(crate) handle: Handle<sys::ongrad_batch>,
    memory: PhantomData<&'a [u8]>,
}

impl<'a> Batch<'a> {
    /// Pairs inputs with what the loss compares the output to.
    pub fn new(inputs: impl Into<TensorMap<'a>>, target: impl Into<Tensor<'a>>) -> Result<Self> {
        Self::create(&inputs.into(), Some(&target.into()))
    }

    /// Pairs inputs with a second set. What the same weights make of that is the target, as
    /// [`Contrastive`](crate::loss::Contrastive) needs.
    pub fn paired(inputs: impl Into<TensorMap<'a>>, target_inputs: impl Into<TensorMap<'a>>) -> Result<Self> {
        let (batch, target_inputs) = (Self::without_target(inputs)?, target_inputs.into());
        call!(ongrad_batch_set_target_inputs(batch.handle.raw(), target_inputs.to_handle()?.raw()))?;
        Ok(batch)
    }

    /// Inputs alone.
    pub fn without_target(inputs: impl Into<TensorMap<'a>>) -> Result<Self> {
        Self::create(&inputs.into(), None)
    }

    fn create(inputs: &TensorMap<'a>, target: Option<&Tensor<'a>>) -> Result<Self> {
        let target = or_null(target.map(|target| &target.handle));
        create!(ongrad_batch_create(inputs.to_handle()?.raw(), target)).map(Self::from_handle)
    }

    /// The caller picks `'a`, as for a tensor.
    pub(crate) fn from_handle(handle: Handle<sys::ongrad_batch>) -> Self {
        Self { handle, memory: PhantomData }
    }

    /// Another batch over the same memory, which later changes to this one do not reach.
    pub(crate) fn duplicate(&self) -> Result<Self> {
        let target_inputs = self.target_inputs()?;
        let batch = if target_inputs.is_empty() {
            Self::create(&self.inputs()?, self.target()?.as_ref())?
        } else {
            Self::paired(self.inputs()?, target_inputs)?
        };
        match self.sample_weights()? {
            Some(weights) => batch.with_sample_weights(weights),
            None => Ok(batch),
        }
    }

    /// Adds one number for each row, or for each term of the loss, which multiplies that part of the loss.
    pub fn with_sample_weights(self, weights: impl Into<Tensor<'a>>) -> Result<Self> {
        call!(ongrad_batch_set_sample_weights(self.handle.raw(), weights.into().handle.raw()))?;
        Ok(self)
    }

    /// The inputs. A bare tensor has the empty name.
    pub fn inputs(&self) -> Result<TensorMap<'a>> {
        TensorMap::from_handle(create!(ongrad_batch_inputs(self.handle.raw()))?)
    }

    /// The target, if it has one.
    pub fn target(&self) -> Result<Option<Tensor<'a>>> {
        let target = get!(ongrad_batch_target(self.handle.raw()))?;
        unsafe { Handle::own(target) }.map(Tensor::from_handle).transpose()
    }

    /// The second set of inputs, which is empty unless the batch is [`paired`](Self::paired).
    pub fn target_inputs(&self) -> Result<TensorMap<'a>> {
        TensorMap::from_handle(create!(ongrad_batch_target_inputs(self.handle.raw()))?)
    }

    /// The sample weights, if it has them.
    pub fn sample_weights(&self) -> Result<Option<Tensor<'a>>> {
        let weights = get!(ongrad_batch_sample_weights(self.handle.raw()))?;
        unsafe { Handle::own(weights) }.map(Tensor::from_handle).transpose()
    }
}
