//! Builds an If, a Loop or a Scan. Each closure runs between two calls of the library, never inside one.

use std::ffi::CStr;

use ongrad_sys as sys;

use super::operand::operand_pointers;
use crate::ffi::{Handle, present};
use crate::options::Options;
use crate::{Error, Operand, Output, Result, Scope};

/// The values that control flow takes and gives: one [`Operand`], a tuple of up to eight, `()`, or a `Vec<Output>`.
pub trait FlowValues {
    /// The same form, with an [`Output`] for each value.
    type Outputs;

    #[doc(hidden)]
    fn into_operands(self) -> Vec<Operand>;

    /// `None` if there are too few or too many.
    #[doc(hidden)]
    fn arrange(outputs: Vec<Output>) -> Option<Self::Outputs>;
}

impl<T: Into<Operand>> FlowValues for T {
    type Outputs = Output;

    fn into_operands(self) -> Vec<Operand> {
        vec![self.into()]
    }

    fn arrange(outputs: Vec<Output>) -> Option<Output> {
        let [output] = outputs.try_into().ok()?;
        Some(output)
    }
}

impl FlowValues for Vec<Output> {
    type Outputs = Self;

    fn into_operands(self) -> Vec<Operand> {
        self.into_iter().map(Operand::from).collect()
    }

    fn arrange(outputs: Vec<Output>) -> Option<Self> {
        Some(outputs)
    }
}

macro_rules! tuples {
    (@output $any:ident) => { Output };
    ($(($($Type:ident $value:ident),*))*) => {$(
        impl<$($Type: Into<Operand>),*> FlowValues for ($($Type,)*) {
            type Outputs = ($(tuples!(@output $Type),)*);

            fn into_operands(self) -> Vec<Operand> {
                let ($($value,)*) = self;
                vec![$($value.into()),*]
            }

            fn arrange(outputs: Vec<Output>) -> Option<Self::Outputs> {
                let [$($value),*] = outputs.try_into().ok()?;
                Some(($($value,)*))
            }
        }
    )*};
}

tuples! {
    ()
    (A a)
    (A a, B b)
    (A a, B b, C c)
    (A a, B b, C c, D d)
    (A a, B b, C c, D d, E e)
    (A a, B b, C c, D d, E e, F f)
    (A a, B b, C c, D d, E e, F f, G g)
    (A a, B b, C c, D d, E e, F f, G g, H h)
}

struct Flow(Handle<sys::ongrad_flow>);

impl Flow {
    fn begin(kind: &CStr, inputs: &[Operand], options: &Options, scope: &Scope) -> Result<Self> {
        let (list, count, options) = (operand_pointers(inputs)?, inputs.len() as u64, options.text()?);
        create!(ongrad_scope_begin_flow(scope.raw()?, kind.as_ptr(), list.as_ptr(), count, options.as_ptr())).map(Self)
    }

    fn arguments(&self) -> Result<Vec<Output>> {
        create!(ongrad_flow_arguments(self.0.raw()))?.items(Output::from_handle)
    }

    /// After the last block, it gives the outputs.
    fn end_block(&self, results: &[Operand]) -> Result<Vec<Output>> {
        let list = operand_pointers(results)?;
        let outputs = get!(ongrad_flow_end_block(self.0.raw(), list.as_ptr(), list.len() as u64))?;
        // SAFETY: The call hands over a new handle, or null.
        unsafe { Handle::own(outputs) }.map_or(Ok(Vec::new()), |outputs| outputs.items(Output::from_handle))
    }
}

fn arranged<Values: FlowValues>(outputs: Vec<Output>) -> Result<Values::Outputs> {
    present(Values::arrange(outputs))
}

fn split<First: FlowValues, Rest: FlowValues>(
    mut outputs: Vec<Output>,
    first_count: usize,
) -> Result<(First::Outputs, Rest::Outputs)> {
    let rest = outputs.split_off(first_count.min(outputs.len()));
    Ok((arranged::<First>(outputs)?, arranged::<Rest>(rest)?))
}

impl Scope {
    /// The results of one of two branches, which must agree in their types. A run computes only that branch.
    ///
    /// ```
    /// use ongrad::{Scope, ops};
    ///
    /// let scope = &mut Scope::new_root_scope();
    /// let x = ops::constant(-3.0_f32, scope)?;
    /// let is_negative = ops::less(&x, 0.0, scope)?;
    /// let magnitude = scope.cond(is_negative, |scope| ops::neg(&x, scope), |_| Ok(&x))?;
    /// assert_eq!(scope.graph().run([magnitude], &[])?[0].to_scalar::<f32>()?, 3.0);
    /// # Ok::<(), ongrad::Error>(())
    /// ```
    pub fn cond<Yes: FlowValues, No: FlowValues>(
        &mut self,
        condition: impl Into<Operand>,
        if_true: impl FnOnce(&mut Scope) -> Result<Yes>,
        if_false: impl FnOnce(&mut Scope) -> Result<No>,
    ) -> Result<Yes::Outputs> {
        let flow = Flow::begin(c"cond", &[condition.into()], &Options::default(), self)?;
        let inner = &mut self.with_op_name("");
        flow.end_block(&if_true(inner)?.into_operands())?;
        arranged::<Yes>(flow.end_block(&if_false(inner)?.into_operands())?)
    }

    /// Replaces some values with those of `body` while `condition` holds, and gives the last ones. Each value keeps its
    /// data type and its shape. `condition` is built twice, so it cannot make variables.
    ///
    /// ```
    /// use ongrad::{Scope, ops};
    ///
    /// let scope = &mut Scope::new_root_scope();
    /// let (_, power) = scope.while_loop(
    ///     (0_i64, 1.0_f32),
    ///     |(i, _), scope| ops::less(i, 5, scope),
    ///     |(i, power), scope| Ok((ops::add(i, 1, scope)?, ops::mul(power, 2.0, scope)?)),
    /// )?;
    /// assert_eq!(scope.graph().run([power], &[])?[0].to_scalar::<f32>()?, 32.0);
    /// # Ok::<(), ongrad::Error>(())
    /// ```
    pub fn while_loop<Values: FlowValues, Condition: Into<Operand>, Next: FlowValues>(
        &mut self,
        initial: Values,
        mut condition: impl FnMut(Values::Outputs, &mut Scope) -> Result<Condition>,
        body: impl FnOnce(Values::Outputs, &mut Scope) -> Result<Next>,
    ) -> Result<Values::Outputs> {
        let flow = Flow::begin(c"while_loop", &initial.into_operands(), &Options::default(), self)?;
        let inner = &mut self.with_op_name("");
        let values = || arranged::<Values>(flow.arguments()?);
        flow.end_block(&[condition(values()?, inner)?.into()])?;
        flow.end_block(&body(values()?, inner)?.into_operands())?;
        arranged::<Values>(flow.end_block(&[condition(values()?, inner)?.into()])?)
    }

    /// Goes along axis 0 of `rows`. `body` turns the state and a row into the next state and an output. The result is
    /// the last state, and the outputs stacked along a new axis 0.
    ///
    /// ```
    /// use ongrad::{Scope, ops};
    ///
    /// let scope = &mut Scope::new_root_scope();
    /// let (_total, sums) = scope.scan(0.0_f32, [1.0_f32, 2.0, 3.0], |sum, row, scope| {
    ///     let sum = ops::add(sum, row, scope)?;
    ///     Ok((sum.clone(), sum))
    /// })?;
    /// assert_eq!(scope.graph().run([sums], &[])?[0].as_slice::<f32>()?, [1.0, 3.0, 6.0]);
    /// # Ok::<(), ongrad::Error>(())
    /// ```
    pub fn scan<State: FlowValues, Rows: FlowValues, Next: FlowValues, Stacked: FlowValues>(
        &mut self,
        initial: State,
        rows: Rows,
        body: impl FnOnce(State::Outputs, Rows::Outputs, &mut Scope) -> Result<(Next, Stacked)>,
    ) -> Result<(State::Outputs, Stacked::Outputs)> {
        let initial = initial.into_operands();
        let count = initial.len();
        let inputs = [initial, rows.into_operands()].concat();
        let flow = Flow::begin(c"scan", &inputs, &Options::default().with("states", count), self)?;
        let (state, row) = split::<State, Rows>(flow.arguments()?, count)?;
        let (next, output) = body(state, row, &mut self.with_op_name(""))?;
        let next = next.into_operands();
        if next.len() != count {
            return Err(Error::invalid(format!("scan: the body gives {} states; expected {count}", next.len())));
        }
        split::<State, Stacked>(flow.end_block(&[next, output.into_operands()].concat())?, count)
    }
}
