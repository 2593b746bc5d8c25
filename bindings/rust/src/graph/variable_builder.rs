use crate::ffi::present;
use crate::tensor::signed_shape;
use crate::{DataType, Error, Initializer, Operand, Output, Result, Scope, Shape, Tensor, Variable, VariableOptions};

#[derive(Clone, Debug)]
enum FirstValue {
    Computed(Output),
    Constant(Operand),
    Drawn(Initializer),
}

/// Makes a [`Variable`] from an operation, a constant or an [initializer](crate::initializers).
///
/// ```
/// use ongrad::{Scope, Variable, ops};
///
/// let scope = &mut Scope::new_root_scope();
/// let noise = ops::RandomNormal::new().shape([2, 8]).scale(0.1_f32).build(scope)?;
/// let w = Variable::builder().initial_value(noise).build(&mut scope.with_op_name("w"))?;
/// assert_eq!(w.value()?.shape(), [2, 8]);
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct VariableBuilder {
    first_value: Option<FirstValue>,
    data_type: Option<DataType>,
    shape: Shape,
    options: VariableOptions,
}

impl VariableBuilder {
    /// Starts from the value of an output. [`build`](Self::build) computes it at once, so it cannot depend on a feed.
    #[must_use]
    pub fn initial_value(self, value: impl Into<Output>) -> Self {
        Self { first_value: Some(FirstValue::Computed(value.into())), ..self }
    }

    /// Starts from a copy of a number, a list of numbers or a tensor.
    #[must_use]
    pub fn const_initial_value(self, value: impl Into<Operand>) -> Self {
        Self { first_value: Some(FirstValue::Constant(value.into())), ..self }
    }

    /// Starts from what an initializer draws. This needs a [`shape`](Self::shape).
    #[must_use]
    pub fn initializer(self, initializer: impl Into<Initializer>) -> Self {
        Self { first_value: Some(FirstValue::Drawn(initializer.into())), ..self }
    }

    /// The type that an initializer draws, float32 by default. An initial value must have this type already.
    #[must_use]
    pub fn data_type(self, data_type: DataType) -> Self {
        Self { data_type: Some(data_type), ..self }
    }

    /// The shape that an initializer fills. An initial value must have this shape already.
    #[must_use]
    pub fn shape(self, shape: impl Into<Shape>) -> Self {
        Self { shape: shape.into(), ..self }
    }

    /// Whether the variable trains, and how it is partitioned.
    #[must_use]
    pub fn options(self, options: VariableOptions) -> Self {
        Self { options, ..self }
    }

    /// Adds the variable, under the scope's op name.
    pub fn build(&self, scope: &mut Scope) -> Result<Variable> {
        match &self.first_value {
            Some(FirstValue::Computed(output)) => {
                let value = present(scope.graph().run([output], &[])?.pop())?;
                self.add_with_value(&value, output.into(), scope)
            }
            Some(FirstValue::Constant(constant)) => self.add_with_value(constant.literal()?, constant.clone(), scope),
            Some(FirstValue::Drawn(initializer)) => self.add_drawn(initializer, scope),
            None => Err(Error::invalid("a variable needs an initial value, or else a shape and an initializer")),
        }
    }

    fn add_with_value(&self, value: &Tensor<'_>, source: Operand, scope: &mut Scope) -> Result<Variable> {
        let (data_type, shape) = (value.data_type(), value.shape());
        if let Some(declared) = self.data_type.filter(|&declared| declared != data_type) {
            return Err(Error::invalid(format!("the initial value is {data_type}, but the variable is {declared}")));
        }
        if !self.shape.allows(shape) {
            let declared = self.shape.0.iter().flatten().map(|size| size.map_or(-1, |size| size as i128));
            let declared: Vec<_> = declared.collect();
            return Err(Error::invalid(format!("the initial value has the shape {shape:?}; expected {declared:?}")));
        }
        let name = scope.op_name_or("Variable").to_owned();
        let mut variable = scope.variable_with_options(&name, value, &self.options)?;
        let unordered = &mut scope.graph().root_scope().with_op_name(&format!("{}/initializer", variable.name()?));
        variable.initializer = Some(variable.assign(source, unordered)?.operation);
        Ok(variable)
    }

    fn add_drawn(&self, initializer: &Initializer, scope: &Scope) -> Result<Variable> {
        let no_shape = || Error::invalid("an initializer needs a shape with no free dimension");
        let sizes = signed_shape(&self.shape.fixed().ok_or_else(no_shape)?)?;
        let options = self.options.options.clone().with("initializer", initializer.options.clone()).text()?;
        let variable = part!(ongrad_scope_initialized_variable(
            scope.raw()?,
            self.data_type.unwrap_or(DataType::Float32) as i32,
            sizes.as_ptr(),
            sizes.len() as u64,
            options.as_ptr(),
        ))?;
        Variable::from_handle(present(variable)?)
    }
}
