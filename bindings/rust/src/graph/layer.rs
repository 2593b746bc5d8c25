//! What the generated builders of [`layers`](crate::layers) share.

use std::ffi::CStr;

use serde_json::Value;

use super::operand::operand_pointers;
use crate::ffi::present;
use crate::options::{OptionValue, Options};
use crate::{Operand, Output, Result, Scope};

/// What the builder of any layer has collected.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub options: Options,
    pub name: Option<String>,
    /// The inputs after the first, such as a mask.
    tensors: Vec<Operand>,
}

impl Layer {
    pub fn with(self, name: &'static str, value: impl OptionValue) -> Self {
        Self { options: self.options.with(name, value), ..self }
    }

    pub fn set_tensor(&mut self, index: usize, tensor: Output) {
        self.tensors.resize(self.tensors.len().max(index + 1), Operand::left_out());
        self.tensors[index] = tensor.into();
    }

    pub fn add(&self, kind: &CStr, x: Output, scope: &Scope) -> Result<Output> {
        let scope = self.name.as_ref().map_or_else(|| scope.clone(), |name| scope.with_op_name(name));
        let inputs = [&[x.into()], self.tensors.as_slice()].concat();
        let (list, count, options) = (operand_pointers(&inputs)?, inputs.len() as u64, self.options.text()?);
        let output = part!(ongrad_scope_layer(scope.raw()?, kind.as_ptr(), list.as_ptr(), count, options.as_ptr()))?;
        Output::from_handle(present(output)?)
    }
}

/// One size for all the spatial axes, such as `3`, or one for each, such as `[3, 5]`.
#[derive(Clone, Debug)]
pub struct Sizes(Value);

impl From<usize> for Sizes {
    fn from(size: usize) -> Self {
        Self(size.into())
    }
}

impl From<&[usize]> for Sizes {
    fn from(sizes: &[usize]) -> Self {
        Self(sizes.into())
    }
}

impl<const N: usize> From<[usize; N]> for Sizes {
    fn from(sizes: [usize; N]) -> Self {
        sizes.as_slice().into()
    }
}

impl From<Vec<usize>> for Sizes {
    fn from(sizes: Vec<usize>) -> Self {
        sizes.as_slice().into()
    }
}

impl OptionValue for Sizes {
    fn into_json(self, _: &str) -> Result<Value> {
        Ok(self.0)
    }
}
