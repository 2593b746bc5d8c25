//! Reads the library's JSON answers. Keys that a newer library adds are ignored.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::ffi::present;
use crate::{DataType, Result};

pub fn string(value: &Value) -> Result<String> {
    present(value.as_str()).map(str::to_owned)
}

pub fn flag(value: &Value) -> Result<bool> {
    present(value.as_bool())
}

pub fn integer(value: &Value) -> Result<i64> {
    present(value.as_i64())
}

pub fn unsigned(value: &Value) -> Result<u64> {
    present(value.as_u64())
}

pub fn count(value: &Value) -> Result<usize> {
    unsigned(value).map(|count| count as usize)
}

pub fn data_type(value: &Value) -> Result<DataType> {
    DataType::from_name(&string(value)?)
}

/// `None` also for a type that this crate lacks.
pub fn known_data_type(value: &Value) -> Result<Option<DataType>> {
    Ok(data_type(value).ok())
}

/// JSON has only null for a number that is not finite.
pub fn number(value: &Value) -> Result<f64> {
    if value.is_null() { Ok(f64::NAN) } else { present(value.as_f64()) }
}

pub fn optional<T>(value: &Value, read: impl Fn(&Value) -> Result<T>) -> Result<Option<T>> {
    (!value.is_null()).then(|| read(value)).transpose()
}

pub fn list<T>(value: &Value, read: impl Fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    present(value.as_array())?.iter().map(read).collect()
}

pub fn map<T>(value: &Value, read: impl Fn(&Value) -> Result<T>) -> Result<BTreeMap<String, T>> {
    present(value.as_object())?.iter().map(|(key, entry)| Ok((key.clone(), read(entry)?))).collect()
}
