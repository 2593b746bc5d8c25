use std::ffi::c_int;
use std::str::FromStr;
use std::{fmt, ptr};

use ongrad_sys as sys;

use super::operation::position;
use crate::ffi::{self, Handle, present};
use crate::{DataType, Error, Operation, Result};

/// A tensor of a graph: one result of an operation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Output {
    /// The producer.
    pub operation: Operation,
    /// The position among its outputs.
    pub index: c_int,
}

impl Output {
    pub(crate) fn from_handle(handle: Handle<sys::ongrad_output>) -> Result<Self> {
        let operation = Operation::from_handle(present(part!(ongrad_output_operation(handle.raw()))?)?)?;
        Ok(Self { operation, index: get!(ongrad_output_index(handle.raw()))? as c_int })
    }

    /// Valid while the graph is.
    pub(crate) fn raw(&self) -> Result<*const sys::ongrad_output> {
        get!(ongrad_operation_output(self.operation.handle.raw(), position(self.index)?))
    }

    pub(crate) fn to_handle(&self) -> Result<Handle<sys::ongrad_output>> {
        present(unsafe { Handle::retain(self.raw()?) })
    }

    /// Its name, which prints as "operation:index".
    pub fn name(&self) -> Result<OutputName> {
        Ok(OutputName { name: self.operation.name()?, index: self.index })
    }

    /// The type of its elements.
    pub fn data_type(&self) -> Result<DataType> {
        DataType::from_code(get!(ongrad_output_dtype(self.raw()?))?)
    }

    /// `None` where only a run will tell, for a dimension or for the whole.
    pub fn shape(&self) -> Result<Option<Vec<Option<usize>>>> {
        if get!(ongrad_output_rank(self.raw()?))? < 0 {
            return Ok(None);
        }
        let mut sizes = ptr::null();
        let rank = get!(ongrad_output_shape(self.raw()?, &mut sizes))?;
        Ok(Some(unsafe { ffi::view(sizes, rank) }.iter().map(|&size| size.try_into().ok()).collect()))
    }
}

impl From<Operation> for Output {
    fn from(operation: Operation) -> Self {
        Self { operation, index: 0 }
    }
}

impl From<&Operation> for Output {
    fn from(operation: &Operation) -> Self {
        operation.output(0)
    }
}

impl From<&Output> for Output {
    fn from(output: &Output) -> Self {
        output.clone()
    }
}

/// The name of an output, "operation:index". A bare "operation" parses as index 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OutputName {
    /// The name of the operation.
    pub name: String,
    /// The position among its outputs.
    pub index: c_int,
}

impl fmt::Display for OutputName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.name, self.index)
    }
}

impl FromStr for OutputName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, index) = text.split_once(':').unwrap_or((text, "0"));
        match index.parse() {
            Ok(index @ 0..) => Ok(Self { name: name.to_owned(), index }),
            _ => Err(Error::invalid(format!("{text:?} is not of the form \"operation:index\""))),
        }
    }
}
