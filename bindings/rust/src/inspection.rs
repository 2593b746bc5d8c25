//! What [`Model::inspect`](crate::Model::inspect), [`Model::signature`](crate::Model::signature) and
//! [`Model::tensors`](crate::Model::tensors) report.

pub use crate::records::{Inspection, NamedTensor, Port, SharedTensor, Signature, StoredTensor, UnsupportedNode};
