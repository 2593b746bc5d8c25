use std::ptr;

use ongrad_sys as sys;

use crate::ffi::{Handle, present};
use crate::options::Options;
use crate::{Error, Operand, Output, Result, Scope};

/// Asks for the gradients of the sum of the targets with respect to the sources. A loss converts to a request that has
/// it as the only target.
///
/// ```
/// use ongrad::{GradientRequest, Scope, Tensor, ops};
///
/// let scope = &mut Scope::new_root_scope();
/// let x = scope.constant(&Tensor::scalar(3.0_f32)?)?;
/// let y = ops::mul(&x, &x, scope)?;
/// let gradients = scope.gradients(&GradientRequest::new().target(y).source(&x))?;
/// assert_eq!(scope.graph().run(gradients[0].values(), &[])?[0].to_scalar::<f32>()?, 6.0);
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GradientRequest {
    options: Options,
    targets: Vec<(Output, Operand)>,
    sources: Option<Vec<Output>>,
    stops: Vec<Output>,
}

impl GradientRequest {
    /// An empty request.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a tensor to differentiate, as the sum of its elements.
    #[must_use]
    pub fn target(self, y: impl Into<Output>) -> Self {
        self.target_with_gradient(y, Operand::left_out())
    }

    /// Adds a tensor to differentiate, with the gradient that arrives at it: of its shape, or a scalar.
    #[must_use]
    pub fn target_with_gradient(mut self, y: impl Into<Output>, dy: impl Into<Operand>) -> Self {
        self.targets.push((y.into(), dy.into()));
        self
    }

    /// Adds a tensor that gets a gradient.
    #[must_use]
    pub fn source(self, x: impl Into<Output>) -> Self {
        self.sources([x])
    }

    /// Adds several. To an optimizer, a request with only empty lists is an error, and never one for all variables.
    #[must_use]
    pub fn sources(mut self, xs: impl IntoIterator<Item: Into<Output>>) -> Self {
        self.sources.get_or_insert_default().extend(xs.into_iter().map(Into::into));
        self
    }

    /// Adds a tensor through which nothing flows back.
    #[must_use]
    pub fn stop(mut self, stop: impl Into<Output>) -> Self {
        self.stops.push(stop.into());
        self
    }

    setters! {
        /// Whether a variable that is only gathered from, along axis 0, gets a sparse gradient, as it does by default.
        sparse: bool;
        /// With no sources, an optimizer takes only those trainable variables that the targets read.
        only_read: bool;
        /// An optimizer divides the gradients by the size of its communicator, so that their sum is their mean.
        scale_loss_by_num_replicas: bool;
    }

    /// To the library's optimizers, no sources would mean all variables.
    pub(crate) fn to_handle_for_optimizer(&self) -> Result<Handle<sys::ongrad_gradient_request>> {
        if self.sources.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::invalid("the list of variables is empty"));
        }
        self.to_handle()
    }

    pub(super) fn to_handle(&self) -> Result<Handle<sys::ongrad_gradient_request>> {
        let request = create!(ongrad_gradient_request_create(self.options.text()?.as_ptr()))?;
        for (y, dy) in &self.targets {
            call!(ongrad_gradient_request_add_target(request.raw(), y.raw()?, dy.pointer()?))?;
        }
        for x in self.sources.iter().flatten() {
            call!(ongrad_gradient_request_add_source(request.raw(), x.raw()?))?;
        }
        for stop in &self.stops {
            call!(ongrad_gradient_request_add_stop(request.raw(), stop.raw()?))?;
        }
        Ok(request)
    }
}

impl<T: Into<Output>> From<T> for GradientRequest {
    fn from(loss: T) -> Self {
        Self::new().target(loss)
    }
}

/// The gradient of one source: dense, sparse, or absent where no path leads to the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gradient {
    source: Output,
    values: Option<Output>,
    indices: Option<Output>,
}

impl Gradient {
    /// One in the shape of its source.
    pub fn dense(source: impl Into<Output>, values: impl Into<Output>) -> Self {
        Self { source: source.into(), values: Some(values.into()), indices: None }
    }

    /// One in which each row of `values` adds to the row of the source that `indices` names.
    pub fn sparse(source: impl Into<Output>, values: impl Into<Output>, indices: impl Into<Output>) -> Self {
        Self { indices: Some(indices.into()), ..Self::dense(source, values) }
    }

    pub(crate) fn from_handle(handle: Handle<sys::ongrad_gradient>) -> Result<Self> {
        Ok(Self {
            source: Output::from_handle(present(part!(ongrad_gradient_source(handle.raw()))?)?)?,
            values: part!(ongrad_gradient_values(handle.raw()))?.map(Output::from_handle).transpose()?,
            indices: part!(ongrad_gradient_indices(handle.raw()))?.map(Output::from_handle).transpose()?,
        })
    }

    pub(crate) fn to_handle(&self) -> Result<Handle<sys::ongrad_gradient>> {
        let or_null = |part: Option<&Output>| part.map_or(Ok(ptr::null()), Output::raw);
        create!(ongrad_gradient_create(self.source.raw()?, or_null(self.values())?, or_null(self.indices())?))
    }

    /// The tensor whose gradient this is.
    pub fn source(&self) -> &Output {
        &self.source
    }

    /// The whole of a dense gradient, or the rows of a sparse one. `None` if there is no path.
    pub fn values(&self) -> Option<&Output> {
        self.values.as_ref()
    }

    /// For a sparse gradient, the row of the source that each row of the values adds to.
    pub fn indices(&self) -> Option<&Output> {
        self.indices.as_ref()
    }

    /// The gradient in the shape of its source. `None` if there is no path.
    pub fn to_dense(&self, scope: &mut Scope) -> Result<Option<Output>> {
        if self.values.is_none() {
            return Ok(None);
        }
        part!(ongrad_scope_dense_gradient(scope.raw()?, self.to_handle()?.raw()))?.map(Output::from_handle).transpose()
    }
}
