use std::ffi::CStr;

use ongrad_sys as sys;

use super::operand::operand_pointers;
use crate::ffi::{Handle, present};
use crate::options::Options;
use crate::{Error, Operand, Operation, Output, Result, Scope, Tensor, VariableBuilder};

/// How [`Scope::variable_with_options`] stores a variable.
#[derive(Clone, Debug, Default)]
pub struct VariableOptions {
    pub(super) options: Options,
}

impl VariableOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Whether optimizers take it by default, as they do floats.
        trainable: bool;
        /// Stores it as at most this many variables, of which the first are one longer where it does not divide.
        partitions: usize;
        /// The axis along which it is partitioned: 0 by default.
        axis: i64;
    }
}

/// A tensor of a graph that keeps its value between runs. It converts to the [`Output`] that reads it, and clones are
/// the same variable. A partitioned one works wherever a variable does.
#[derive(Clone, Debug)]
pub struct Variable {
    pub(crate) handle: Handle<sys::ongrad_output>,
    output: Output,
    pub(super) initializer: Option<Operation>,
}

impl Variable {
    pub(crate) fn from_handle(handle: Handle<sys::ongrad_output>) -> Result<Self> {
        Ok(Self { output: Output::from_handle(handle.clone())?, handle, initializer: None })
    }

    /// Makes a variable from an initializer or an operation, in tensorflow-rust's manner.
    pub fn builder() -> VariableBuilder {
        VariableBuilder::default()
    }

    /// The variable that an output reads, such as a gradient's source. It is an error for any other output.
    pub fn from_output(output: &Output) -> Result<Self> {
        let variable = Self { handle: output.to_handle()?, output: output.clone(), initializer: None };
        if variable.parts()?.is_empty() {
            return Err(Error::invalid(format!("\"{}\" is not a variable", output.name()?)));
        }
        Ok(variable)
    }

    /// The output that reads it.
    pub fn output(&self) -> &Output {
        &self.output
    }

    /// Its name, which is unique in the graph.
    pub fn name(&self) -> Result<String> {
        self.output.operation.name()
    }

    /// An operation that assigns the builder's [`initial_value`](VariableBuilder::initial_value) or
    /// [`const_initial_value`](VariableBuilder::const_initial_value) again. For a variable that was made in another
    /// way, it changes nothing. A variable has its first value without this.
    pub fn initializer(&self) -> &Operation {
        self.initializer.as_ref().unwrap_or(&self.output.operation)
    }

    /// A copy of its value.
    pub fn value(&self) -> Result<Tensor<'static>> {
        Tensor::from_handle(create!(ongrad_variable_get(self.handle.raw()))?)
    }

    /// Copies a value into it, at once.
    pub fn set_value(&self, value: &Tensor<'_>) -> Result<()> {
        call!(ongrad_variable_set(self.handle.raw(), value.handle.raw()))
    }

    /// The parts of a partitioned variable, or else the variable itself.
    pub fn parts(&self) -> Result<Vec<Variable>> {
        create!(ongrad_variable_parts(self.handle.raw()))?.items(Self::from_handle)
    }

    /// Adds a write, whose output is the new value. The variable takes it in each run that needs that output.
    pub fn assign(&self, value: impl Into<Operand>, scope: &mut Scope) -> Result<Output> {
        self.write(c"Assign", &value.into(), scope)
    }

    /// The same, for the sum of the variable and the value.
    pub fn assign_add(&self, value: impl Into<Operand>, scope: &mut Scope) -> Result<Output> {
        self.write(c"AssignAdd", &value.into(), scope)
    }

    /// The same, for their difference.
    pub fn assign_sub(&self, value: impl Into<Operand>, scope: &mut Scope) -> Result<Output> {
        self.write(c"AssignSub", &value.into(), scope)
    }

    fn write(&self, op_type: &CStr, value: &Operand, scope: &Scope) -> Result<Output> {
        let op_type = op_type.as_ptr();
        let written = part!(ongrad_scope_assign(scope.raw()?, op_type, self.handle.raw(), value.pointer()?))?;
        Output::from_handle(present(written)?)
    }

    /// [`assign`](Self::assign), with one value for each of the [`parts`](Self::parts).
    pub fn assign_parts(&self, values: impl IntoIterator<Item: Into<Operand>>, scope: &mut Scope) -> Result<Output> {
        self.write_parts(c"Assign", values, scope)
    }

    /// [`assign_add`](Self::assign_add), with one value for each of the [`parts`](Self::parts).
    pub fn assign_add_parts(
        &self,
        values: impl IntoIterator<Item: Into<Operand>>,
        scope: &mut Scope,
    ) -> Result<Output> {
        self.write_parts(c"AssignAdd", values, scope)
    }

    /// [`assign_sub`](Self::assign_sub), with one value for each of the [`parts`](Self::parts).
    pub fn assign_sub_parts(
        &self,
        values: impl IntoIterator<Item: Into<Operand>>,
        scope: &mut Scope,
    ) -> Result<Output> {
        self.write_parts(c"AssignSub", values, scope)
    }

    fn write_parts(
        &self,
        op_type: &CStr,
        values: impl IntoIterator<Item: Into<Operand>>,
        scope: &Scope,
    ) -> Result<Output> {
        let values: Vec<Operand> = values.into_iter().map(Into::into).collect();
        let written = part!(ongrad_scope_assign_parts(
            scope.raw()?,
            op_type.as_ptr(),
            self.handle.raw(),
            operand_pointers(&values)?.as_ptr(),
            values.len() as u64,
        ))?;
        Output::from_handle(present(written)?)
    }

    /// `constraint` builds, from the variable or from each part, the value that it takes after an optimizer's update.
    pub fn set_constraint<Constrained: Into<Output>>(
        &self,
        mut constraint: impl FnMut(&Variable, &mut Scope) -> Result<Constrained>,
        scope: &mut Scope,
    ) -> Result<()> {
        let mut scope = scope.with_no_control_dependencies();
        self.parts()?.iter().try_for_each(|part| {
            let constrained: Output = constraint(part, &mut scope)?.into();
            call!(ongrad_variable_set_constraint(part.handle.raw(), constrained.raw()?))
        })
    }
}

impl PartialEq for Variable {
    fn eq(&self, other: &Self) -> bool {
        self.output == other.output
    }
}

impl Eq for Variable {}

impl From<Variable> for Output {
    fn from(variable: Variable) -> Self {
        variable.output
    }
}

impl From<&Variable> for Output {
    fn from(variable: &Variable) -> Self {
        variable.output.clone()
    }
}
