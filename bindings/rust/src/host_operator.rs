//! Operators that are written in Rust. The library calls their closures from inside its own frames, so each entry point
//! here turns a panic into an error.

use std::any::Any;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{fmt, mem, ptr};

use ongrad_sys as sys;

use crate::ffi::{self, c_string, or_null};
use crate::tensor::signed_shape;
use crate::{DataType, Error, ErrorKind, Result, Tensor, TensorMap};

/// The data type and the shape of a tensor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TensorType {
    /// The type of the elements.
    pub data_type: DataType,
    /// The size of each axis.
    pub shape: Vec<usize>,
}

type Tensors = [Tensor<'static>];
type Infer = dyn Fn(&[TensorType], &TensorMap<'static>) -> Result<Vec<TensorType>> + Send + Sync;
type Forward = dyn Fn(&Tensors, &TensorMap<'static>) -> Result<Vec<Tensor<'static>>> + Send + Sync;
type Backward =
    dyn Fn(&Tensors, &Tensors, &Tensors, &TensorMap<'static>) -> Result<Vec<Option<Tensor<'static>>>> + Send + Sync;

/// An operator of your own, for built graphs and for loaded files.
///
/// ```
/// use ongrad::{Attributes, HostOperator, Tensor, run_op};
///
/// HostOperator::new(
///     |types, _attributes| Ok(vec![types[0].clone()]),
///     |inputs, attributes| {
///         let factor: f32 = attributes.get("factor")?.to_scalar()?;
///         let scaled = inputs[0].as_slice::<f32>()?.iter().map(|x| x * factor).collect();
///         Ok(vec![Tensor::from_vec(inputs[0].shape(), scaled)?])
///     },
/// )
/// .register("com.example", "Scale")?;
///
/// let y = run_op("com.example.Scale", [&Tensor::scalar(3.0_f32)?], &Attributes::new().with("factor", 2.0))?;
/// assert_eq!(y[0].to_scalar::<f32>()?, 6.0);
/// # Ok::<(), ongrad::Error>(())
/// ```
///
/// The last argument of each closure has the node's attributes, as tensors of `i64`, `f32` or strings. Inputs of half
/// precision arrive as `f32`.
///
/// A closure may run on any thread that uses a model, and more or less often than the model runs, so the same inputs
/// must give the same results. It may use any model or graph but the one that calls it.
///
/// An error or a panic in a closure fails the call that led to it with [`ErrorKind::Callback`], and changes nothing.
/// [`Error::downcast_ref`] finds an [`Error::external`] that the closure returned.
pub struct HostOperator {
    infer: Box<Infer>,
    forward: Box<Forward>,
    backward: Option<Box<Backward>>,
}

impl HostOperator {
    /// `infer` gives the type of each output from the types of the inputs. In a graph with free dimensions, it is given
    /// trial sizes for those. `forward` computes each output from the inputs.
    pub fn new(
        infer: impl Fn(&[TensorType], &TensorMap<'static>) -> Result<Vec<TensorType>> + Send + Sync + 'static,
        forward: impl Fn(&Tensors, &TensorMap<'static>) -> Result<Vec<Tensor<'static>>> + Send + Sync + 'static,
    ) -> Self {
        Self { infer: Box::new(infer), forward: Box::new(forward), backward: None }
    }

    /// `backward` takes the inputs, the outputs and the gradient of each output. It gives the gradient of each input,
    /// or `None` for an input that has none. Without it, a gradient through the operator is an error.
    #[must_use]
    pub fn backward<F>(self, backward: F) -> Self
    where
        F: Fn(&Tensors, &Tensors, &Tensors, &TensorMap<'static>) -> Result<Vec<Option<Tensor<'static>>>>,
        F: Send + Sync + 'static,
    {
        Self { backward: Some(Box::new(backward)), ..self }
    }

    /// Defines the operator for the graphs that are built, and the files that are loaded, from now on. It replaces an
    /// earlier one of yours, whose closures are dropped once nothing uses them. A standard operator's name is refused.
    pub fn register(self, domain: &str, name: &str) -> Result<()> {
        let (domain, name) = (c_string(domain)?, c_string(name)?);
        let backward: sys::ongrad_operator_fn = if self.backward.is_some() { Some(backward) } else { None };
        let user = Box::into_raw(Box::new(self)).cast();
        let (domain, name) = (domain.as_ptr(), name.as_ptr());
        call!(ongrad_register_operator(domain, name, Some(infer), Some(forward), backward, Some(release), user))
            // SAFETY: A call that fails does not keep the pointer.
            .inspect_err(|_| unsafe { release(user) })
    }
}

impl fmt::Debug for HostOperator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("HostOperator").field("has_backward", &self.backward.is_some()).finish_non_exhaustive()
    }
}

/// One call of a closure, for as long as its entry point runs. The tensors are the library's copies.
struct Call(*mut sys::ongrad_call);

impl Call {
    fn attributes(&self) -> Result<TensorMap<'static>> {
        TensorMap::from_handle(create!(ongrad_call_attributes(self.0))?)
    }

    fn input_type(&self, index: u64) -> Result<TensorType> {
        let (mut code, mut sizes) = (0, ptr::null());
        let rank = get!(ongrad_call_input_type(self.0, index, &mut code, &mut sizes))?;
        let shape = unsafe { ffi::view(sizes, rank) }.iter().map(|&size| size as usize).collect();
        Ok(TensorType { data_type: DataType::from_code(code)?, shape })
    }

    fn inputs(&self) -> Result<Vec<Tensor<'static>>> {
        create!(ongrad_call_inputs(self.0))?.items(Tensor::from_handle)
    }

    fn add_result(&self, result: Option<&Tensor<'_>>) -> Result<()> {
        call!(ongrad_call_add_result(self.0, or_null(result.map(|tensor| &tensor.handle))))
    }

    fn infer(&self, operator: &HostOperator) -> Result<()> {
        let types = (0..get!(ongrad_call_input_count(self.0))?).map(|index| self.input_type(index));
        (operator.infer)(&types.collect::<Result<Vec<_>>>()?, &self.attributes()?)?.iter().try_for_each(|output| {
            let sizes = signed_shape(&output.shape)?;
            call!(ongrad_call_add_type(self.0, output.data_type as i32, sizes.as_ptr(), sizes.len() as u64))
        })
    }

    fn forward(&self, operator: &HostOperator) -> Result<()> {
        let outputs = (operator.forward)(&self.inputs()?, &self.attributes()?)?;
        outputs.iter().try_for_each(|output| self.add_result(Some(output)))
    }

    fn backward(&self, operator: &HostOperator) -> Result<()> {
        let outputs = create!(ongrad_call_outputs(self.0))?.items(Tensor::from_handle)?;
        let arriving = create!(ongrad_call_gradients(self.0))?.items(Tensor::from_handle)?;
        let backward = ffi::present(operator.backward.as_ref())?;
        let gradients = backward(&self.inputs()?, &outputs, &arriving, &self.attributes()?)?;
        gradients.iter().try_for_each(|gradient| self.add_result(gradient.as_ref()))
    }
}

/// # Safety
/// The pointers are those that the library gave to an entry point.
unsafe fn answer(user: *mut c_void, call: *mut sys::ongrad_call, role: fn(&Call, &HostOperator) -> Result<()>) {
    let operator = unsafe { &*user.cast::<HostOperator>() };
    if let Err(error) = caught(|| role(&Call(call), operator)).and_then(|result| result) {
        let _ = call!(ongrad_call_fail(call, error.c_message().as_ptr()));
        let _ = caught(|| error.keep_as_callback_error()); // It may drop an earlier error of the caller's.
    }
}

unsafe extern "C" fn infer(user: *mut c_void, call: *mut sys::ongrad_call) {
    unsafe { answer(user, call, Call::infer) }
}

unsafe extern "C" fn forward(user: *mut c_void, call: *mut sys::ongrad_call) {
    unsafe { answer(user, call, Call::forward) }
}

unsafe extern "C" fn backward(user: *mut c_void, call: *mut sys::ongrad_call) {
    unsafe { answer(user, call, Call::backward) }
}

unsafe extern "C" fn release(user: *mut c_void) {
    let _ = caught(|| drop(unsafe { Box::from_raw(user.cast::<HostOperator>()) }));
}

fn caught<T>(work: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|payload| Error::new(ErrorKind::Callback, format!("panicked: {}", panic_message(payload))))
}

fn panic_message(payload: Box<dyn Any + Send>) -> String {
    match payload.downcast::<String>().map_err(|other| other.downcast::<&str>()) {
        Ok(message) => *message,
        Err(Ok(message)) => (*message).to_owned(),
        Err(Err(unknown)) => {
            mem::forget(unknown); // Dropping a value of any other type could panic again.
            "a value that is not text".to_owned()
        }
    }
}
