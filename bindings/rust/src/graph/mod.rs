//! Graphs that are built op by op.

pub mod attributes;
pub mod control_flow;
pub mod gradients;
pub mod layer;
mod names;
pub mod operand;
pub mod operation;
mod operation_lists;
pub mod output;
pub mod scope;
pub mod session;
pub mod shape;
pub mod variable;
pub mod variable_builder;

use std::path::Path;
use std::ptr;

use ongrad_sys as sys;

use crate::ffi::{Handle, c_path, c_string, pointers, present};
use crate::options::{Names, Options};
use crate::{
    Attributes, Error, ErrorKind, GradientRequest, Model, Operand, Operation, Output, Result, Scope, Tensor, Variable,
};

/// A computation that a [`Scope`] adds operations to. Clones are the same graph, and a call that fails leaves it as it
/// was.
///
/// ```
/// use ongrad::{DataType, Scope, Tensor, ops};
///
/// let scope = &mut Scope::new_root_scope();
/// let x = scope.input("x", DataType::Float32, Some(&[None]))?;
/// let y = ops::mul(&x, 2.0, scope)?;
/// let results = scope.graph().run([y], &[(&x, &Tensor::from_slice(&[2], &[1.0_f32, 2.0])?)])?;
/// assert_eq!(results[0].as_slice::<f32>()?, [2.0, 4.0]);
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    /// An error waits here for the first use, so that `new` has TensorFlow's signature.
    handle: Result<Handle<sys::ongrad_graph>>,
    given_names: names::GivenNames,
}

impl Default for Graph {
    fn default() -> Self {
        Self::new()
    }
}

impl Graph {
    /// An empty graph.
    pub fn new() -> Self {
        Self { handle: create!(ongrad_graph_create()), given_names: Default::default() }
    }

    /// An empty graph with a [seed](Self::set_seed).
    pub fn with_seed(seed: u64) -> Self {
        let graph = Self::new();
        Self { handle: graph.set_seed(seed).and(graph.handle), ..graph }
    }

    /// The seed decides what layers and initializers draw from now on, and the random numbers of each run. The default
    /// is 0.
    pub fn set_seed(&self, seed: u64) -> Result<()> {
        call!(ongrad_graph_set_seed(self.raw()?, seed))
    }

    /// Writes every variable, those of optimizers included, to one safetensors file, from which runs go on bit for bit.
    pub fn save_checkpoint(&self, path: impl AsRef<Path>) -> Result<()> {
        call!(ongrad_graph_save_checkpoint(self.raw()?, c_path(path.as_ref())?.as_ptr()))
    }

    /// Goes back to a checkpoint. The graph must have the same variables, so build its updates first.
    pub fn load_checkpoint(&self, path: impl AsRef<Path>) -> Result<()> {
        call!(ongrad_graph_load_checkpoint(self.raw()?, c_path(path.as_ref())?.as_ptr()))
    }

    pub(crate) fn raw(&self) -> Result<*mut sys::ongrad_graph> {
        self.handle.as_ref().map(Handle::raw).map_err(Error::clone)
    }

    /// A scope with no prefix and no control dependencies.
    pub fn root_scope(&self) -> Scope {
        Scope::from_handle(self.clone(), self.raw().and_then(|graph| create!(ongrad_graph_root_scope(graph))))
    }

    /// The operations, in the order in which they were added.
    pub fn operations(&self) -> Result<Vec<Operation>> {
        create!(ongrad_graph_operations(self.raw()?))?.items(Operation::from_handle)
    }

    /// The operation of that name, if there is one.
    pub fn operation_by_name(&self, name: &str) -> Result<Option<Operation>> {
        Ok(self.operations()?.into_iter().find(|operation| operation.name().is_ok_and(|own| own == name)))
    }

    /// The same, with an error if there is none.
    pub fn operation_by_name_required(&self, name: &str) -> Result<Operation> {
        self.operation_by_name(name)?
            .ok_or_else(|| Error::new(ErrorKind::UnknownName, format!("the graph has no operation {name:?}")))
    }

    /// The variables that an optimizer takes by default, in the order in which they were added.
    pub fn trainable_variables(&self) -> Result<Vec<Variable>> {
        create!(ongrad_graph_trainable_variables(self.raw()?))?.items(Variable::from_handle)
    }

    /// An output by its name, "operation:index". A bare "operation" means index 0.
    pub fn output(&self, name: &str) -> Result<Output> {
        Output::from_handle(present(part!(ongrad_graph_output(self.raw()?, c_string(name)?.as_ptr()))?)?)
    }

    /// A tensor for each fetch. Each feed stands in for its output, which may be any.
    ///
    /// A read sees the value that a variable had when the run began, unless it is control-dependent on a write.
    /// Writes take effect together, at the end.
    pub fn run(
        &self,
        fetches: impl IntoIterator<Item: Into<Output>>,
        feeds: &[(&Output, &Tensor<'_>)],
    ) -> Result<Vec<Tensor<'static>>> {
        self.run_with_targets(fetches, [], feeds)
    }

    /// Runs operations for their effects, such as an optimizer's update.
    pub fn run_targets<'t>(
        &self,
        targets: impl IntoIterator<Item = &'t Operation>,
        feeds: &[(&Output, &Tensor<'_>)],
    ) -> Result<()> {
        self.run_with_targets(None::<Output>, targets, feeds).map(drop)
    }

    /// [`run`](Self::run) and [`run_targets`](Self::run_targets) in one run.
    pub fn run_with_targets<'t>(
        &self,
        fetches: impl IntoIterator<Item: Into<Output>>,
        targets: impl IntoIterator<Item = &'t Operation>,
        feeds: &[(&Output, &Tensor<'_>)],
    ) -> Result<Vec<Tensor<'static>>> {
        self.run_with_options(fetches, targets, feeds, &RunOptions::new())
    }

    /// The same, with options.
    pub fn run_with_options<'t>(
        &self,
        fetches: impl IntoIterator<Item: Into<Output>>,
        targets: impl IntoIterator<Item = &'t Operation>,
        feeds: &[(&Output, &Tensor<'_>)],
        options: &RunOptions,
    ) -> Result<Vec<Tensor<'static>>> {
        let fetches = output_handles(fetches)?;
        let mut wanted = pointers(&fetches);
        wanted.extend(targets.into_iter().map(|target| target.handle.untyped()));
        let mut pairs = Vec::new();
        for (output, value) in feeds {
            pairs.extend([output.raw()?.cast(), value.handle.untyped()]);
        }
        // Most runs have no options, and a small one would feel the JSON.
        let options = (!options.options.is_empty()).then(|| options.options.text()).transpose()?;
        create!(ongrad_graph_run_with_options(
            self.raw()?,
            wanted.as_ptr(),
            wanted.len() as u64,
            pairs.as_ptr(),
            pairs.len() as u64,
            options.as_ref().map_or(ptr::null(), |text| text.as_ptr()),
        ))?
        .items(Tensor::from_handle)
    }

    /// Adds the dense gradient of the sum of `ys` for each of `xs`, which is `None` where there is no path.
    ///
    /// `dys` has the gradient that arrives at each y, and is all ones by default. The new operations are named under
    /// `prefix`, or else under "gradients". [`Scope::gradients`] also has stops and sparse gradients.
    pub fn add_gradients(
        &self,
        prefix: Option<&str>,
        ys: &[Output],
        xs: &[Output],
        dys: Option<&[Output]>,
    ) -> Result<Vec<Option<Output>>> {
        let request = GradientRequest::new().sources(xs).sparse(false);
        let request = match dys {
            None => ys.iter().fold(request, GradientRequest::target),
            Some(dys) if dys.len() == ys.len() => {
                ys.iter().zip(dys).fold(request, |request, (y, dy)| request.target_with_gradient(y, dy))
            }
            Some(dys) => return Err(Error::invalid(format!("there are {} dys for {} ys", dys.len(), ys.len()))),
        };
        let root = self.root_scope();
        let mut scope = prefix.map(|prefix| root.with_op_name(prefix)).unwrap_or(root);
        Ok(scope.gradients(&request)?.iter().map(|gradient| gradient.values().cloned()).collect())
    }

    /// The part that computes `outputs` from `inputs`, as a model that shares the graph's variables.
    pub fn to_model(
        &self,
        inputs: impl IntoIterator<Item: Into<Output>>,
        outputs: impl IntoIterator<Item: Into<Output>>,
        options: &ToModelOptions,
    ) -> Result<Model> {
        let (inputs, outputs) = (output_handles(inputs)?, output_handles(outputs)?);
        let handle = create!(ongrad_graph_to_model(
            self.raw()?,
            pointers(&inputs).as_ptr(),
            inputs.len() as u64,
            pointers(&outputs).as_ptr(),
            outputs.len() as u64,
            options.options.text()?.as_ptr(),
        ))?;
        Ok(Model { handle })
    }
}

fn output_handles(outputs: impl IntoIterator<Item: Into<Output>>) -> Result<Vec<Handle<sys::ongrad_output>>> {
    outputs.into_iter().map(|output| output.into().to_handle()).collect()
}

/// How [`Graph::run_with_options`] runs.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    options: Options,
}

impl RunOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Whether the layers `batch_norm` and `dropout` are in training mode. By default they are if the run has an
        /// optimizer's update.
        training: bool;
    }
}

/// How [`Graph::to_model`] makes a model.
#[derive(Clone, Debug, Default)]
pub struct ToModelOptions {
    options: Options,
}

impl ToModelOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// One name for each output, in place of those that they have in the graph.
    #[must_use]
    pub fn output_names(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { options: self.options.with("output_names", Names(names)) }
    }
}

/// Runs one operator at once, and returns all its outputs. An optional input that is left out is `None`.
///
/// ```
/// use ongrad::{Attributes, Tensor, run_op};
///
/// let x = Tensor::from_slice(&[2], &[-2.0_f32, 2.0])?;
/// let outputs = run_op("LeakyRelu", [&x], &Attributes::new().with("alpha", 0.5))?;
/// assert_eq!(outputs[0].as_slice::<f32>()?, [-1.0, 2.0]);
/// # Ok::<(), ongrad::Error>(())
/// ```
pub fn run_op<'a>(
    op_type: &str,
    inputs: impl IntoIterator<Item: Into<Option<&'a Tensor<'a>>>>,
    attributes: &Attributes,
) -> Result<Vec<Tensor<'static>>> {
    let mut scope = Scope::new_root_scope();
    let mut operands = Vec::new();
    for input in inputs {
        operands.push(match input.into() {
            Some(tensor) => scope.constant(tensor)?.into(),
            None => Operand::left_out(),
        });
    }
    let operation = scope.add(op_type, operands, attributes)?;
    scope.graph().run(operation.outputs(), &[])
}
