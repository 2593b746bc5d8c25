use serde_json::Value;

use crate::Result;
use crate::json::{integer, list, optional, string};

/// What a [`Trainer`](crate::Trainer) will train.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many numbers train.
    pub trained: u64,
    /// How many numbers of the other weights do not.
    pub frozen: u64,
    /// What the loss takes the output for: `logits`, `probabilities` or `values`.
    pub reads: String,
    /// What the file proved, and Ongrad restored.
    pub recovered: Vec<Fact>,
    /// What Ongrad had to guess.
    pub assumed: Vec<Fact>,
    /// Of the arithmetic, such as `float32`.
    pub precision: String,
    /// Where it runs, such as `cpu`.
    pub device: String,
}

/// A statement about some tensors or nodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fact {
    /// The statement.
    pub what: String,
    /// What it is about.
    pub names: Vec<String>,
    /// For a guess, the option that decides otherwise.
    pub override_with: Option<String>,
}

impl Summary {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            trained: integer(&json["trained"])? as u64,
            frozen: integer(&json["frozen"])? as u64,
            reads: string(&json["reads"])?,
            recovered: list(&json["recovered"], fact)?,
            assumed: list(&json["assumed"], fact)?,
            precision: string(&json["precision"])?,
            device: string(&json["device"])?,
        })
    }
}

fn fact(json: &Value) -> Result<Fact> {
    Ok(Fact {
        what: string(&json["what"])?,
        names: list(&json["names"], string)?,
        override_with: optional(&json["override"], string)?,
    })
}
