//! The operators of the linked library, as data. [`ops`](crate::ops) has them as types.

use serde_json::Value;

use crate::json::{flag, integer, list, number, string};
use crate::{Attribute, DataType, Result};

/// An operator, at the newest opset.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OperatorSchema {
    /// The type that [`Scope::add`](crate::Scope::add) takes.
    pub name: String,
    /// Its ONNX domain, which is empty for a standard operator.
    pub domain: String,
    /// What it computes.
    pub summary: String,
    /// The first opset that has it.
    pub since: i64,
    /// The first opset that no longer has it, if ONNX has dropped it.
    pub until: Option<i64>,
    /// Whether a graph can be built with it. The others can only come from a file.
    pub is_buildable: bool,
    /// Whether it can be differentiated.
    pub has_gradient: bool,
    /// Whether it is more than a function of its inputs.
    pub is_stateful: bool,
    /// Its inputs, in order.
    pub inputs: Vec<ArgumentSchema>,
    /// Its outputs, in order.
    pub outputs: Vec<ArgumentSchema>,
    /// Its attributes.
    pub attributes: Vec<AttributeSchema>,
}

/// An input or an output of an operator.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ArgumentSchema {
    /// ONNX's name for it.
    pub name: String,
    /// Whether it may be left out.
    pub is_optional: bool,
    /// Whether it stands for any number of tensors.
    pub is_variadic: bool,
    /// Whether a gradient passes through it.
    pub is_differentiable: bool,
    /// The types that it may have, of those that this crate knows.
    pub data_types: Vec<DataType>,
}

/// An attribute of an operator.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AttributeSchema {
    /// ONNX's name for it.
    pub name: String,
    /// Such as "int", "floats" or "tensor".
    pub type_name: String,
    /// Whether it must be set.
    pub is_required: bool,
    /// Whether it is Ongrad's own addition to the operator.
    pub is_extension: bool,
    /// Its value when it is not set.
    pub default: Option<Attribute>,
}

/// Every operator that the library has.
pub fn operators() -> Result<Vec<OperatorSchema>> {
    list(&create!(ongrad_operators())?.json()?, operator)
}

fn operator(json: &Value) -> Result<OperatorSchema> {
    Ok(OperatorSchema {
        name: string(&json["name"])?,
        domain: string(&json["domain"])?,
        summary: string(&json["summary"])?,
        since: integer(&json["since"])?,
        until: json["until"].as_i64(),
        is_buildable: flag(&json["buildable"])?,
        has_gradient: flag(&json["has_gradient"])?,
        is_stateful: flag(&json["stateful"])?,
        inputs: list(&json["inputs"], argument)?,
        outputs: list(&json["outputs"], argument)?,
        attributes: list(&json["attributes"], attribute)?,
    })
}

fn argument(json: &Value) -> Result<ArgumentSchema> {
    Ok(ArgumentSchema {
        name: string(&json["name"])?,
        is_optional: json["arity"] == "optional",
        is_variadic: json["arity"] == "variadic",
        is_differentiable: flag(&json["differentiable"])?,
        data_types: list(&json["dtypes"], string)?.iter().filter_map(|name| DataType::from_name(name).ok()).collect(),
    })
}

fn attribute(json: &Value) -> Result<AttributeSchema> {
    let (type_name, default) = (string(&json["type"])?, &json["default"]);
    let float = |value: &Value| Ok(number(value)? as f32);
    let default = match type_name.as_str() {
        _ if default.is_null() => None,
        "bool" => Some(flag(default).map(i64::from).or_else(|_| integer(default))?.into()),
        "int" => Some(integer(default)?.into()),
        "float" => Some(float(default)?.into()),
        "string" => Some(string(default)?.into()),
        "ints" => Some(list(default, integer)?.into()),
        "floats" => Some(list(default, float)?.into()),
        "strings" => Some(list(default, string)?.into()),
        _ => None,
    };
    Ok(AttributeSchema {
        name: string(&json["name"])?,
        type_name,
        is_required: flag(&json["required"])?,
        is_extension: flag(&json["extension"])?,
        default,
    })
}
