use std::ffi::c_void;
use std::ptr;

use crate::{Element, Error, Output, Result, Tensor};

/// What an operation can take as an input: anything that converts to an [`Output`], or else a number, a list of numbers
/// or a [`Tensor`], which is copied into a constant of the data type that is needed there.
#[derive(Clone, Debug)]
pub struct Operand(Source);

#[derive(Clone, Debug)]
enum Source {
    LeftOut,
    Output(Output),
    Literal(Result<Tensor<'static>>),
}

impl Operand {
    /// Holds the place of an optional input in [`Scope::add`](crate::Scope::add).
    pub fn left_out() -> Self {
        Self(Source::LeftOut)
    }

    /// Its value, which must be known without a run.
    pub(crate) fn literal(&self) -> Result<&Tensor<'static>> {
        match &self.0 {
            Source::Literal(tensor) => tensor.as_ref().map_err(Error::clone),
            _ => Err(Error::invalid("the value of a constant must be a number, a list of numbers or a tensor")),
        }
    }

    /// Valid while the operand is.
    pub(crate) fn pointer(&self) -> Result<*const c_void> {
        match &self.0 {
            Source::LeftOut => Ok(ptr::null()),
            Source::Output(output) => Ok(output.raw()?.cast()),
            Source::Literal(tensor) => tensor.as_ref().map(|tensor| tensor.handle.untyped()).map_err(Error::clone),
        }
    }
}

pub(super) fn operand_pointers(operands: &[Operand]) -> Result<Vec<*const c_void>> {
    operands.iter().map(Operand::pointer).collect()
}

impl<T: Into<Output>> From<T> for Operand {
    fn from(output: T) -> Self {
        Self(Source::Output(output.into()))
    }
}

impl From<&Tensor<'_>> for Operand {
    fn from(tensor: &Tensor<'_>) -> Self {
        Self(Source::Literal(tensor.copy()))
    }
}

impl From<Tensor<'_>> for Operand {
    fn from(tensor: Tensor<'_>) -> Self {
        (&tensor).into()
    }
}

impl<T: Element> From<&[T]> for Operand {
    fn from(list: &[T]) -> Self {
        Self(Source::Literal(Tensor::copy_from_slice(&[list.len()], list)))
    }
}

impl<T: Element, const N: usize> From<[T; N]> for Operand {
    fn from(list: [T; N]) -> Self {
        list.as_slice().into()
    }
}

impl<T: Element, const N: usize> From<&[T; N]> for Operand {
    fn from(list: &[T; N]) -> Self {
        list.as_slice().into()
    }
}

impl<T: Element> From<Vec<T>> for Operand {
    fn from(list: Vec<T>) -> Self {
        list.as_slice().into()
    }
}

macro_rules! scalar_operands {
    ($($type:ty),*) => {$(
        impl From<$type> for Operand {
            fn from(scalar: $type) -> Self {
                Self(Source::Literal(Tensor::scalar(scalar)))
            }
        }
    )*};
}

scalar_operands!(f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, bool);
#[cfg(feature = "half")]
scalar_operands!(half::f16, half::bf16);
