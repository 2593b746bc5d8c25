//! mlprodict's lists of a node's attributes and inputs, under its names.

use std::sync::OnceLock;

use crate::registry::{AttributeSchema, OperatorSchema};
use crate::{Attribute, Error, ErrorKind, Operation, Result, operators};

impl Operation {
    /// Each of ONNX's attributes of the operator, with its default if it has one.
    pub fn args_default(&self) -> Result<Vec<(String, Option<Attribute>)>> {
        Ok(self.attribute_schemas()?.map(|schema| (schema.name.clone(), schema.default.clone())).collect())
    }

    /// The same attributes, each with the value that was set, or else its default.
    pub fn atts_value(&self) -> Result<Vec<(String, Option<Attribute>)>> {
        self.attribute_schemas()?.map(|schema| Ok((schema.name.clone(), self.value_of(schema)?))).collect()
    }

    /// The attributes whose value differs from their default.
    pub fn args_default_modified(&self) -> Result<Vec<(String, Attribute)>> {
        let mut modified = Vec::new();
        for schema in self.attribute_schemas()? {
            let value = self.value_of(schema)?.filter(|value| !is_default(value, schema));
            modified.extend(value.map(|value| (schema.name.clone(), value)));
        }
        Ok(modified)
    }

    /// The names of the operator's optional inputs.
    pub fn args_optional(&self) -> Result<Vec<String>> {
        self.input_names(true)
    }

    /// The names of the operator's other inputs. As in mlprodict, it is `None` unless some inputs are optional.
    pub fn args_mandatory(&self) -> Result<Option<Vec<String>>> {
        (!self.args_optional()?.is_empty()).then(|| self.input_names(false)).transpose()
    }

    fn input_names(&self, are_optional: bool) -> Result<Vec<String>> {
        let inputs = self.schema()?.inputs.iter();
        Ok(inputs.filter(|input| input.is_optional == are_optional).map(|input| input.name.clone()).collect())
    }

    fn attribute_schemas(&self) -> Result<impl Iterator<Item = &'static AttributeSchema>> {
        Ok(self.schema()?.attributes.iter().filter(|attribute| !attribute.is_extension))
    }

    fn schema(&self) -> Result<&'static OperatorSchema> {
        static SCHEMAS: OnceLock<Result<Vec<OperatorSchema>>> = OnceLock::new();
        let (schemas, op_type) = (SCHEMAS.get_or_init(operators).as_ref().map_err(Error::clone)?, self.op_type()?);
        schemas.iter().find(|schema| schema.is_buildable && schema.name == op_type).ok_or_else(|| {
            Error::new(ErrorKind::Unsupported, format!("{op_type} has no fixed list of attributes and inputs"))
        })
    }

    fn value_of(&self, schema: &AttributeSchema) -> Result<Option<Attribute>> {
        let name = &schema.name;
        let value = match schema.type_name.as_str() {
            "bool" | "int" => self.get_attr_int(name).map(Attribute::Int),
            "float" => self.get_attr_float(name).map(Attribute::Float),
            "string" => self.get_attr_strings(name).map(|texts| Attribute::String(texts.concat())),
            "strings" => self.get_attr_strings(name).map(Attribute::Strings),
            "ints" => self.get_attr_tensor(name).and_then(|list| list.to_vec()).map(Attribute::Ints),
            "floats" => self.get_attr_tensor(name).and_then(|list| list.to_vec()).map(Attribute::Floats),
            _ => self.get_attr_tensor(name).map(Attribute::Tensor),
        };
        match value {
            Err(error) if error.kind() == ErrorKind::UnknownName => Ok(None),
            value => value.map(Some),
        }
    }
}

fn is_default(value: &Attribute, schema: &AttributeSchema) -> bool {
    match (value, &schema.default) {
        (Attribute::Int(value), Some(Attribute::Int(default))) => value == default,
        (Attribute::Float(value), Some(Attribute::Float(default))) => value == default,
        (Attribute::String(value), Some(Attribute::String(default))) => value == default,
        (Attribute::Ints(value), Some(Attribute::Ints(default))) => value == default,
        (Attribute::Floats(value), Some(Attribute::Floats(default))) => value == default,
        (Attribute::Strings(value), Some(Attribute::Strings(default))) => value == default,
        _ => false,
    }
}
