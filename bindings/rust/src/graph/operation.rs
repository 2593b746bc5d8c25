use std::ffi::c_int;
use std::fmt;
use std::hash::{Hash, Hasher};

use ongrad_sys as sys;

use crate::ffi::{self, Handle, c_string, present};
use crate::{DataType, Element, Error, Output, Result, Tensor};

/// A node of a graph. It is cheap to clone, keeps its graph alive, and equals only itself.
#[derive(Clone)]
pub struct Operation {
    pub(crate) handle: Handle<sys::ongrad_operation>,
    num_inputs: usize,
    num_outputs: usize,
}

impl Operation {
    pub(crate) fn from_handle(handle: Handle<sys::ongrad_operation>) -> Result<Self> {
        let num_inputs = get!(ongrad_operation_input_count(handle.raw()))? as usize;
        let num_outputs = get!(ongrad_operation_output_count(handle.raw()))? as usize;
        Ok(Self { handle, num_inputs, num_outputs })
    }

    /// Its name, which is unique in the graph.
    pub fn name(&self) -> Result<String> {
        get!(ongrad_operation_name(self.handle.raw())).and_then(|name| unsafe { ffi::text(name) })
    }

    /// Its operator, such as "MatMul".
    pub fn op_type(&self) -> Result<String> {
        get!(ongrad_operation_type(self.handle.raw())).and_then(|name| unsafe { ffi::text(name) })
    }

    /// The device that its scope named, or an empty string.
    pub fn device(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(create!(ongrad_operation_device(self.handle.raw()))?.bytes()?).into_owned())
    }

    /// How many input slots it has.
    pub fn num_inputs(&self) -> usize {
        self.num_inputs
    }

    /// How many outputs it has.
    pub fn num_outputs(&self) -> usize {
        self.num_outputs
    }

    /// The operation that feeds an input, and the index of that output. [`Input::source`] allows for one left out.
    pub fn input(&self, index: usize) -> Result<(Operation, usize)> {
        match self.source(index as u64)? {
            Some(source) => Ok((source.operation, source.index as usize)),
            None => Err(Error::invalid(format!("input {index} of {:?} was left out", self.name()?))),
        }
    }

    fn source(&self, index: u64) -> Result<Option<Output>> {
        let input = get!(ongrad_operation_input(self.handle.raw(), index))?;
        part!(ongrad_input_source(input))?.map(Output::from_handle).transpose()
    }

    /// An output. An index that it lacks is an error wherever the output is used.
    pub fn output(&self, index: usize) -> Output {
        Output { operation: self.clone(), index: index.try_into().unwrap_or(c_int::MAX) }
    }

    /// All its input slots.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = Input<'_>> {
        (0..self.num_inputs).map(|index| Input { operation: self, index: index as c_int })
    }

    /// All its outputs.
    pub fn outputs(&self) -> impl ExactSizeIterator<Item = Output> {
        (0..self.num_outputs).map(|index| self.output(index))
    }

    /// By ONNX's name for them: none for an optional input that was left out, and several for a variadic one.
    pub fn inputs_named(&self, name: &str) -> Result<Vec<Input<'_>>> {
        create!(ongrad_operation_inputs_named(self.handle.raw(), c_string(name)?.as_ptr()))?
            .items(|input| Ok(Input { operation: self, index: get!(ongrad_input_index(input.raw()))? as c_int }))
    }

    /// By ONNX's name for them: several for a variadic output.
    pub fn outputs_named(&self, name: &str) -> Result<Vec<Output>> {
        create!(ongrad_operation_outputs_named(self.handle.raw(), c_string(name)?.as_ptr()))?.items(Output::from_handle)
    }

    /// The data type of an input.
    pub fn input_type(&self, index: usize) -> Result<DataType> {
        let (producer, output) = self.input(index)?;
        producer.output_type(output)
    }

    /// The data type of an output.
    pub fn output_type(&self, index: usize) -> Result<DataType> {
        self.output(index).data_type()
    }

    /// Each operation that reads an output, with the index of that input.
    pub fn output_consumers(&self, index: usize) -> Result<Vec<(Operation, usize)>> {
        create!(ongrad_output_consumers(self.output(index).raw()?))?.items(|input| {
            let consumer = Self::from_handle(present(part!(ongrad_input_operation(input.raw()))?)?)?;
            Ok((consumer, get!(ongrad_input_index(input.raw()))? as usize))
        })
    }

    /// The operations that it waits for.
    pub fn control_inputs(&self) -> Result<Vec<Operation>> {
        create!(ongrad_operation_control_inputs(self.handle.raw()))?.items(Self::from_handle)
    }

    /// A numeric attribute of any shape, or its default. Lists hold `i64` or `f32`.
    pub fn get_attr_tensor(&self, name: &str) -> Result<Tensor<'static>> {
        Tensor::from_handle(create!(ongrad_operation_attribute(self.handle.raw(), c_string(name)?.as_ptr()))?)
    }

    /// A whole number, or its default.
    pub fn get_attr_int(&self, name: &str) -> Result<i64> {
        self.scalar_attribute(name)
    }

    /// A number, or its default.
    pub fn get_attr_float(&self, name: &str) -> Result<f32> {
        self.scalar_attribute(name)
    }

    /// Whether a whole number, or its default, is other than 0.
    pub fn get_attr_bool(&self, name: &str) -> Result<bool> {
        Ok(self.get_attr_int(name)? != 0)
    }

    /// A text attribute or its default, as a list of one or more.
    pub fn get_attr_strings(&self, name: &str) -> Result<Vec<String>> {
        create!(ongrad_operation_string_attribute(self.handle.raw(), c_string(name)?.as_ptr()))?.strings()
    }

    fn scalar_attribute<T: Element>(&self, name: &str) -> Result<T> {
        let value = self.get_attr_tensor(name)?;
        if !value.shape().is_empty() || value.data_type() != T::DATA_TYPE {
            return Err(Error::invalid(format!(
                "attribute {name:?} of {:?} is not one {}",
                self.name()?,
                T::DATA_TYPE
            )));
        }
        value.to_scalar()
    }
}

impl PartialEq for Operation {
    fn eq(&self, other: &Self) -> bool {
        self.handle.raw() == other.handle.raw()
    }
}

impl Eq for Operation {}

impl Hash for Operation {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.handle.raw().hash(state);
    }
}

impl fmt::Debug for Operation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, op_type) = (self.name().unwrap_or_default(), self.op_type().unwrap_or_default());
        formatter.debug_struct("Operation").field("name", &name).field("op_type", &op_type).finish()
    }
}

/// A slot of the operation that consumes a tensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input<'a> {
    /// The consumer.
    pub operation: &'a Operation,
    /// The position among its inputs.
    pub index: c_int,
}

impl Input<'_> {
    /// What feeds it, or `None` if it was left out.
    pub fn source(&self) -> Result<Option<Output>> {
        self.operation.source(position(self.index)?)
    }
}

pub(super) fn position(index: c_int) -> Result<u64> {
    index.try_into().map_err(|_| Error::invalid(format!("the index is {index}; expected 0 or more")))
}
