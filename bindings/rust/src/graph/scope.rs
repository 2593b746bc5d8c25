use std::ffi::CString;

use ongrad_sys as sys;

use super::operand::operand_pointers;
use crate::ffi::{Handle, c_string, present, signed};
use crate::{
    Attributes, DataType, Error, Gradient, GradientRequest, Graph, Loss, Operand, Operation, Output, Result, Tensor,
    Variable, VariableOptions,
};

type ScopeHandle = Handle<sys::ongrad_scope>;

/// Says how new operations of a graph are named, and what they wait for.
///
/// An operation is named prefix + (op name, or else its type), with `_1`, `_2`… on repeats. A scope that could not be
/// derived, say from a name with a NUL in it, gives that error wherever it is used.
///
/// ```
/// use ongrad::{Scope, ops};
///
/// let layer = &mut Scope::new_root_scope().new_sub_scope("layer");
/// assert_eq!(ops::no_op(layer)?.name()?, "layer/NoOp");
/// assert_eq!(ops::no_op(layer)?.name()?, "layer/NoOp_1");
/// assert_eq!(ops::no_op(&mut layer.with_op_name("done"))?.name()?, "layer/done");
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scope {
    graph: Graph,
    handle: Result<ScopeHandle>,
    /// Copies of what the library's scope holds, which the C ABI does not give back.
    pub(super) prefix: String,
    op_name: String,
}

impl Scope {
    /// The root scope of a new graph, which every scope derived from it shares.
    pub fn new_root_scope() -> Self {
        Graph::new().root_scope()
    }

    pub(super) fn from_handle(graph: Graph, handle: Result<ScopeHandle>) -> Self {
        Self { graph, handle, prefix: String::new(), op_name: String::new() }
    }

    pub(crate) fn raw(&self) -> Result<*mut sys::ongrad_scope> {
        self.handle.as_ref().map(Handle::raw).map_err(Error::clone)
    }

    fn derive(&self, change: impl FnOnce(*mut sys::ongrad_scope) -> Result<ScopeHandle>) -> Self {
        Self { handle: self.raw().and_then(change), ..self.clone() }
    }

    /// What the next operation is called, before the prefix and any suffix.
    pub(crate) fn op_name_or<'a>(&'a self, default: &'a str) -> &'a str {
        if self.op_name.is_empty() { default } else { &self.op_name }
    }

    fn derive_by_name(
        &self,
        name: &str,
        change: impl FnOnce(*mut sys::ongrad_scope, CString) -> Result<ScopeHandle>,
    ) -> Self {
        self.derive(|scope| change(scope, c_string(name)?))
    }

    /// The graph that it adds to.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The same, for code that was written against TensorFlow's. No method of a graph needs `&mut`.
    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.graph
    }

    /// A copy whose prefix gains "name/", or "name_1/" and so on if that scope exists. An empty name adds nothing.
    #[must_use]
    pub fn new_sub_scope(&self, name: &str) -> Self {
        let inner = self.derive_by_name(name, |scope, name| create!(ongrad_scope_sub_scope(scope, name.as_ptr())));
        Self { prefix: self.sub_scope_prefix(name), ..inner }
    }

    /// A copy whose operations have this name in place of their type.
    #[must_use]
    pub fn with_op_name(&self, name: &str) -> Self {
        let named = self.derive_by_name(name, |scope, name| create!(ongrad_scope_with_op_name(scope, name.as_ptr())));
        Self { op_name: name.to_owned(), ..named }
    }

    /// A copy that records the name of a device, which must be a CPU.
    #[must_use]
    pub fn with_device(&self, device: &str) -> Self {
        self.derive_by_name(device, |scope, name| create!(ongrad_scope_with_device(scope, name.as_ptr())))
    }

    /// A copy whose operations wait for these too, and see their writes.
    #[must_use]
    pub fn with_control_dependencies(&self, operations: &[Operation]) -> Self {
        let list: Vec<_> = operations.iter().map(|operation| operation.handle.untyped()).collect();
        self.derive(|scope| create!(ongrad_scope_with_control_dependencies(scope, list.as_ptr(), list.len() as u64)))
    }

    /// A copy whose operations wait only for their inputs.
    #[must_use]
    pub fn with_no_control_dependencies(&self) -> Self {
        self.derive(|scope| create!(ongrad_scope_with_no_control_dependencies(scope)))
    }

    /// Adds a tensor that each run feeds. `None` leaves a dimension free, or the whole shape.
    pub fn input(&mut self, name: &str, data_type: DataType, shape: Option<&[Option<usize>]>) -> Result<Output> {
        let sizes = shape.unwrap_or_default().iter().map(|size| size.map_or(Ok(-1), signed));
        let sizes = sizes.collect::<Result<Vec<_>>>()?;
        let rank = if shape.is_some() { sizes.len() as i64 } else { -1 };
        let named = self.with_op_name(name);
        Output::from_handle(present(part!(ongrad_scope_input(named.raw()?, data_type as i32, sizes.as_ptr(), rank))?)?)
    }

    /// Adds a copy of a tensor.
    pub fn constant(&mut self, value: &Tensor<'_>) -> Result<Output> {
        Output::from_handle(present(part!(ongrad_scope_constant(self.raw()?, value.handle.raw()))?)?)
    }

    /// Adds a variable with a copy of `initial`. Floats are trainable.
    pub fn variable(&mut self, name: &str, initial: &Tensor<'_>) -> Result<Variable> {
        self.variable_with_options(name, initial, &VariableOptions::new())
    }

    /// The same, with options such as partitions.
    pub fn variable_with_options(
        &mut self,
        name: &str,
        initial: &Tensor<'_>,
        options: &VariableOptions,
    ) -> Result<Variable> {
        let (named, options) = (self.with_op_name(name), options.options.text()?);
        let variable = part!(ongrad_scope_variable(named.raw()?, initial.handle.raw(), options.as_ptr()))?;
        Variable::from_handle(present(variable)?)
    }

    /// Adds any of the [`operators`](crate::operators) by name, or a [`HostOperator`](crate::HostOperator) as
    /// "domain.Name".
    pub fn add(
        &mut self,
        op_type: &str,
        inputs: impl IntoIterator<Item: Into<Operand>>,
        attributes: &Attributes,
    ) -> Result<Operation> {
        let inputs: Vec<Operand> = inputs.into_iter().map(Into::into).collect();
        let operation = part!(ongrad_scope_add(
            self.raw()?,
            c_string(op_type)?.as_ptr(),
            operand_pointers(&inputs)?.as_ptr(),
            inputs.len() as u64,
            attributes.to_handle()?.raw(),
        ))?;
        Operation::from_handle(present(operation)?)
    }

    /// Adds any [loss](crate::loss) of a trainer, as a scalar. `CrossEntropy` takes labels, or soft labels. A model
    /// cannot hold the result.
    pub fn loss(
        &mut self,
        loss: impl Into<Loss>,
        output: impl Into<Operand>,
        target: impl Into<Operand>,
    ) -> Result<Output> {
        self.add_loss(&loss.into(), &[output.into(), target.into()])
    }

    /// The same, with sample weights, which multiply the terms of each row.
    pub fn weighted_loss(
        &mut self,
        loss: impl Into<Loss>,
        output: impl Into<Operand>,
        target: impl Into<Operand>,
        sample_weights: impl Into<Operand>,
    ) -> Result<Output> {
        self.add_loss(&loss.into(), &[output.into(), target.into(), sample_weights.into()])
    }

    fn add_loss(&self, loss: &Loss, inputs: &[Operand]) -> Result<Output> {
        if loss.model.is_some() {
            return Err(Error::invalid("a loss that is a model serves only a trainer; build it from operators here"));
        }
        let (list, options) = (operand_pointers(inputs)?, loss.options.text()?);
        let output = part!(ongrad_scope_loss(self.raw()?, list.as_ptr(), list.len() as u64, options.as_ptr()))?;
        Output::from_handle(present(output)?)
    }

    /// Adds one operation that runs all of these.
    pub fn group(&mut self, operations: &[Operation]) -> Result<Operation> {
        crate::ops::no_op(&mut self.with_control_dependencies(operations))
    }

    /// Adds a gradient for each source of the request.
    pub fn gradients(&mut self, request: &GradientRequest) -> Result<Vec<Gradient>> {
        create!(ongrad_scope_gradients(self.raw()?, request.to_handle()?.raw()))?.items(Gradient::from_handle)
    }
}
