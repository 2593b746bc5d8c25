use crate::{Attribute, Attributes, Operand, Operation, Result, Scope};

/// What the builder of any operator has collected.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    attributes: Attributes,
    inputs: Vec<Operand>,
    control_inputs: Vec<Operation>,
}

impl Draft {
    pub fn attribute(self, name: &str, value: impl Into<Attribute>) -> Self {
        Self { attributes: self.attributes.with(name, value), ..self }
    }

    pub fn input(mut self, index: usize, operand: impl Into<Operand>) -> Self {
        self.inputs.resize(self.inputs.len().max(index + 1), Operand::left_out());
        self.inputs[index] = operand.into();
        self
    }

    pub fn inputs(self, first: usize, operands: impl IntoIterator<Item: Into<Operand>>) -> Self {
        (first..).zip(operands).fold(self, |draft, (index, operand)| draft.input(index, operand))
    }

    pub fn control_input(mut self, operation: Operation) -> Self {
        self.control_inputs.push(operation);
        self
    }

    pub fn add(self, op_type: &str, scope: &Scope) -> Result<Operation> {
        scope.with_control_dependencies(&self.control_inputs).add(op_type, self.inputs, &self.attributes)
    }
}
