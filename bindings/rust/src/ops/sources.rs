//! The operations without inputs, as tensorflow-rust spells them.

use crate::{DataType, Error, Operand, Operation, Result, Scope, Shape};

/// A tensor that each run feeds. It is [`Scope::input`] as a builder.
///
/// ```
/// use ongrad::{DataType, Scope, ops};
///
/// let scope = Scope::new_root_scope();
/// let x = ops::Placeholder::new().dtype(DataType::Float).shape([-1, 2]).build(&mut scope.with_op_name("x"))?;
/// assert_eq!(x.output(0).shape()?, Some(vec![None, Some(2)]));
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Placeholder {
    dtype: Option<DataType>,
    shape: Shape,
}

impl Placeholder {
    /// A builder with nothing set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The type of the elements, which must be set.
    #[must_use]
    pub fn dtype(self, dtype: DataType) -> Self {
        Self { dtype: Some(dtype), ..self }
    }

    /// The shape, in which -1 is a free dimension. By default the whole shape is free.
    #[must_use]
    pub fn shape(self, shape: impl Into<Shape>) -> Self {
        Self { shape: shape.into(), ..self }
    }

    /// Adds the operation. The builder can be used again.
    pub fn build(&self, scope: &mut Scope) -> Result<Operation> {
        let dtype = self.dtype.ok_or_else(|| Error::invalid("a placeholder needs a dtype"))?;
        let name = scope.op_name_or("Placeholder").to_owned();
        Ok(scope.input(&name, dtype, self.shape.0.as_deref())?.operation)
    }
}

/// A copy of a number, a list of numbers or a tensor, in its own data type.
pub fn constant(value: impl Into<Operand>, scope: &mut Scope) -> Result<Operation> {
    Ok(scope.constant(value.into().literal()?)?.operation)
}
