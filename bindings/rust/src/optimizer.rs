use ongrad_sys as sys;

use crate::ffi::{Handle, c_string, or_null, pointers, present};
use crate::options::Options;
use crate::{Error, Gradient, GradientRequest, Graph, Operand, Operation, Result, Scope, Tensor, TensorMap, Variable};

/// A rule for updating weights, from a builder in [`optim`](crate::optim).
///
/// Each [`Trainer`](crate::Trainer) has its own state, so one optimizer can serve several. In a graph, the state is in
/// slot variables:
///
/// ```
/// use ongrad::{Scope, Tensor, ops, optim::Sgd};
///
/// let scope = &mut Scope::new_root_scope();
/// let w = scope.variable("w", &Tensor::scalar(4.0_f32)?)?;
/// let step = Sgd::new(0.25).build()?.minimize(ops::mul(&w, &w, scope)?, None, scope)?;
/// scope.graph().run_targets([&step], &[])?;
/// assert_eq!(w.value()?.to_scalar::<f32>()?, 2.0);
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Debug)]
pub struct Optimizer {
    pub(crate) handle: Handle<sys::ongrad_optimizer>,
    needs_grad: bool,
}

impl Optimizer {
    pub(crate) fn create(kind: &str, options: &Options) -> Result<Self> {
        let handle = create!(ongrad_optimizer_create(c_string(kind)?.as_ptr(), options.text()?.as_ptr()))?;
        let needs_grad = match kind {
            "sgd" => options.get("momentum").is_some_and(|momentum| momentum != 0.0),
            "velocity" => options.get("momentum").is_some(),
            _ => true,
        };
        Ok(Self { handle, needs_grad })
    }

    /// Whether an update depends on earlier gradients, through a velocity or other slots. The name is onnxcustom's.
    /// It is false only for gradient descent without momentum.
    pub fn needs_grad(&self) -> bool {
        self.needs_grad
    }

    /// One update, for a training loop of your own. `state` has "weight" and each slot, and the result has their new
    /// values. `step` counts from 1.
    pub fn update<'a>(
        &self,
        state: impl Into<TensorMap<'a>>,
        gradient: &Tensor<'_>,
        learning_rate: f64,
        step: u64,
    ) -> Result<TensorMap<'static>> {
        let step = step.try_into().map_err(|_| Error::invalid(format!("the step {step} is too large")))?;
        let (state, own, gradient) = (state.into(), self.handle.raw(), gradient.handle.raw());
        let updated = create!(ongrad_optimizer_update(own, state.to_handle()?.raw(), gradient, learning_rate, step))?;
        TensorMap::from_handle(updated)
    }

    /// Replaces a setting that was given as an output, such as "learning_rate", for the updates built from now on.
    pub fn bind(&self, name: &str, scalar: impl Into<Operand>) -> Result<()> {
        let scalar = scalar.into();
        call!(ongrad_optimizer_bind(self.handle.raw(), c_string(name)?.as_ptr(), scalar.pointer()?))
    }

    /// Adds the gradients of a loss, or of any request. With no sources, it takes the trainable variables.
    pub fn compute_gradients(&self, loss: impl Into<GradientRequest>, scope: &mut Scope) -> Result<Vec<Gradient>> {
        let request = loss.into().to_handle_for_optimizer()?;
        create!(ongrad_optimizer_compute_gradients(self.handle.raw(), scope.raw()?, request.raw()))?
            .items(Gradient::from_handle)
    }

    /// An operation that updates each variable that has a gradient, and adds 1 to `global_step`. A sparse gradient
    /// updates only its own rows.
    pub fn apply_gradients(
        &self,
        gradients: &[Gradient],
        global_step: Option<&Variable>,
        scope: &mut Scope,
    ) -> Result<Operation> {
        let gradients = gradients.iter().map(Gradient::to_handle).collect::<Result<Vec<_>>>()?;
        let (list, count) = (pointers(&gradients), gradients.len() as u64);
        let (own, counter) = (self.handle.raw(), or_null(global_step.map(|step| &step.handle)));
        let update = part!(ongrad_optimizer_apply_gradients(own, scope.raw()?, list.as_ptr(), count, counter))?;
        Operation::from_handle(present(update)?)
    }

    /// [`compute_gradients`](Self::compute_gradients), and then [`apply_gradients`](Self::apply_gradients).
    pub fn minimize(
        &self,
        loss: impl Into<GradientRequest>,
        global_step: Option<&Variable>,
        scope: &mut Scope,
    ) -> Result<Operation> {
        let (request, counter) =
            (loss.into().to_handle_for_optimizer()?, or_null(global_step.map(|step| &step.handle)));
        let update = part!(ongrad_optimizer_minimize(self.handle.raw(), scope.raw()?, request.raw(), counter))?;
        Operation::from_handle(present(update)?)
    }

    /// A part of a variable's state, once an update of that variable has been built.
    pub fn slot(&self, variable: &Variable, name: &str) -> Result<Option<Variable>> {
        let slot = part!(ongrad_optimizer_slot(self.handle.raw(), variable.handle.raw(), c_string(name)?.as_ptr()))?;
        slot.map(Variable::from_handle).transpose()
    }

    /// The names of the slots that it has made, sorted.
    pub fn slot_names(&self) -> Result<Vec<String>> {
        create!(ongrad_optimizer_slot_names(self.handle.raw()))?.strings()
    }

    /// All its slots in a graph, sorted by name.
    pub fn variables(&self, graph: &Graph) -> Result<Vec<Variable>> {
        create!(ongrad_optimizer_variables(self.handle.raw(), graph.raw()?))?.items(Variable::from_handle)
    }
}
