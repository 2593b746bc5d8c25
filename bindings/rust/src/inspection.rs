//! What [`Model::inspect`](crate::Model::inspect), [`Model::signature`](crate::Model::signature) and
//! [`Model::tensors`](crate::Model::tensors) report.

use serde_json::Value;

use crate::json::{flag, integer, list, optional, string};
use crate::{DataType, Result};

/// How a model will train.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inspection {
    /// What trains by default.
    pub weights: Vec<StoredTensor>,
    /// The other stored tensors.
    pub constants: Vec<StoredTensor>,
    /// Weights and statistics that several nodes read.
    pub shared: Vec<SharedTensor>,
    /// The nodes that keep the model from running.
    pub unsupported: Vec<UnsupportedNode>,
    /// Sentences about the export, such as a fixed batch size.
    pub notes: Vec<String>,
    /// The files of external data that the model was loaded from.
    pub data_files: Vec<String>,
}

/// A tensor whose value is in the file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StoredTensor {
    /// Its name in the file.
    pub name: String,
    /// Its name in the model that was exported, as in a `state_dict`, or else its name in the file.
    pub path: String,
    /// The type of its elements.
    pub data_type: DataType,
    /// The size of each axis.
    pub shape: Vec<usize>,
    /// Why it is a weight, or why not.
    pub reason: String,
}

/// A stored tensor with more than one use.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SharedTensor {
    /// Its name in the file.
    pub name: String,
    /// The nodes that read it.
    pub readers: Vec<String>,
}

/// A node that the library cannot run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnsupportedNode {
    /// Its name in the file.
    pub name: String,
    /// Its operator.
    pub op_type: String,
    /// The operator's domain.
    pub domain: String,
    /// What is missing.
    pub reason: String,
}

/// What a file declares about its inputs and outputs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Signature {
    /// In the file's order.
    pub inputs: Vec<Port>,
    /// In the file's order.
    pub outputs: Vec<Port>,
}

/// An input or an output.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Port {
    /// Its name in the file.
    pub name: String,
    /// `None` if the file states none that the library has.
    pub data_type: Option<DataType>,
    /// `None` where it is free, for a dimension or for the whole.
    pub shape: Option<Vec<Option<usize>>>,
    /// The name of each dimension that has one, such as "batch". It is `None` if the shape is.
    pub dimension_names: Option<Vec<Option<String>>>,
    /// For a map, which goes as the two lists `name[keys]` and `name[values]`.
    pub key_data_type: Option<DataType>,
    /// Whether the model fills in missing values, so that NaN is data.
    pub takes_nan: bool,
    /// If so, its tensors go by the names `name[0]`, `name[1]` and so on.
    pub is_sequence: bool,
    /// If so, it is left out when it is empty.
    pub is_optional: bool,
    /// The names of its columns, if it has any.
    pub columns: Option<Vec<String>>,
}

/// Any named tensor of a model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedTensor {
    /// Its name in the file.
    pub name: String,
    /// `None` if it is not known.
    pub data_type: Option<DataType>,
    /// `None` where it is free or not known, for a dimension or for the whole.
    pub shape: Option<Vec<Option<usize>>>,
    /// The node that makes it. Inputs and stored tensors have none.
    pub node: Option<String>,
    /// That of a stored tensor, or of the node's module in the model that was exported.
    pub path: Option<String>,
}

impl NamedTensor {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            name: string(&json["name"])?,
            data_type: json["dtype"].as_str().and_then(|name| DataType::from_name(name).ok()),
            shape: optional(&json["shape"], sizes)?,
            node: optional(&json["node"], string)?,
            path: optional(&json["path"], string)?,
        })
    }
}

fn sizes(json: &Value) -> Result<Vec<Option<usize>>> {
    list(json, |size| Ok(size.as_u64().map(|size| size as usize)))
}

impl Signature {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self { inputs: list(&json["inputs"], port)?, outputs: list(&json["outputs"], port)? })
    }
}

fn port(json: &Value) -> Result<Port> {
    Ok(Port {
        name: string(&json["name"])?,
        data_type: DataType::from_name(&string(&json["dtype"])?).ok(),
        shape: optional(&json["shape"], sizes)?,
        dimension_names: optional(&json["dimension_names"], |names| list(names, |name| optional(name, string)))?,
        key_data_type: json["key_dtype"].as_str().and_then(|name| DataType::from_name(name).ok()),
        takes_nan: flag(&json["takes_nan"])?,
        is_sequence: flag(&json["sequence"])?,
        is_optional: flag(&json["optional"])?,
        columns: optional(&json["columns"], |names| list(names, string))?,
    })
}

impl Inspection {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            weights: list(&json["weights"], stored_tensor)?,
            constants: list(&json["constants"], stored_tensor)?,
            shared: list(&json["shared"], shared_tensor)?,
            unsupported: list(&json["unsupported"], unsupported_node)?,
            notes: list(&json["notes"], string)?,
            data_files: list(&json["data_files"], string)?,
        })
    }
}

fn stored_tensor(json: &Value) -> Result<StoredTensor> {
    Ok(StoredTensor {
        name: string(&json["name"])?,
        path: string(&json["path"])?,
        data_type: DataType::from_name(&string(&json["dtype"])?)?,
        shape: list(&json["shape"], |size| Ok(integer(size)? as usize))?,
        reason: string(&json["reason"])?,
    })
}

fn shared_tensor(json: &Value) -> Result<SharedTensor> {
    Ok(SharedTensor { name: string(&json["name"])?, readers: list(&json["readers"], string)? })
}

fn unsupported_node(json: &Value) -> Result<UnsupportedNode> {
    Ok(UnsupportedNode {
        name: string(&json["name"])?,
        op_type: string(&json["type"])?,
        domain: string(&json["domain"])?,
        reason: string(&json["reason"])?,
    })
}
