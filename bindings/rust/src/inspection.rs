//! What [`Model::inspect`](crate::Model::inspect) reports.

use serde_json::Value;

use crate::json::{integer, list, string};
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
}

/// A tensor whose value is in the file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StoredTensor {
    /// Its name in the file.
    pub name: String,
    /// The type of its elements.
    pub data_type: DataType,
    /// The size of each axis.
    pub shape: Vec<usize>,
    /// For a constant, why it is not a weight.
    pub reason: Option<String>,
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

impl Inspection {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            weights: list(&json["weights"], stored_tensor)?,
            constants: list(&json["constants"], stored_tensor)?,
            shared: list(&json["shared"], shared_tensor)?,
            unsupported: list(&json["unsupported"], unsupported_node)?,
            notes: list(&json["notes"], string)?,
        })
    }
}

fn stored_tensor(json: &Value) -> Result<StoredTensor> {
    Ok(StoredTensor {
        name: string(&json["name"])?,
        data_type: DataType::from_name(&string(&json["dtype"])?)?,
        shape: list(&json["shape"], |size| Ok(integer(size)? as usize))?,
        reason: json.get("reason").map(string).transpose()?,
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
