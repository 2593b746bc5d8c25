//! The JSON objects in which the library takes its options. What is not set is left out, so the defaults are its own.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::path::Path;

use serde_json::Value;

use crate::ffi::c_string;
use crate::{Error, Result};

/// Chaining setters, for a struct with the field `options`.
macro_rules! setters {
    ($($(#[$attribute:meta])* $name:ident: $type:ty;)*) => {$(
        $(#[$attribute])*
        #[must_use]
        pub fn $name(mut self, $name: $type) -> Self {
            self.options.set(stringify!($name), $name);
            self
        }
    )*};
}

#[derive(Clone, Debug, Default)]
pub struct Options(BTreeMap<&'static str, Result<Value>>);

impl Options {
    pub fn set(&mut self, name: &'static str, value: impl OptionValue) {
        self.0.insert(name, value.into_json(name));
    }

    pub fn with(mut self, name: &'static str, value: impl OptionValue) -> Self {
        self.set(name, value);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` also for a bad value.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)?.as_ref().ok()
    }

    pub fn merged(&self, more: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(more.0.clone()).collect())
    }

    pub fn text(&self) -> Result<CString> {
        c_string(&self.clone().into_json("")?.to_string())
    }
}

pub trait OptionValue {
    fn into_json(self, name: &str) -> Result<Value>;
}

impl OptionValue for Options {
    fn into_json(self, _: &str) -> Result<Value> {
        self.0.into_iter().map(|(name, value)| Ok((name, value?))).collect()
    }
}

impl OptionValue for f64 {
    fn into_json(self, name: &str) -> Result<Value> {
        // JSON would make it null, which means "not set".
        let refusal = || Error::invalid(format!("{name} is {self}; expected a finite number"));
        serde_json::Number::from_f64(self).map(Value::Number).ok_or_else(refusal)
    }
}

impl OptionValue for &str {
    fn into_json(self, _: &str) -> Result<Value> {
        c_string(self).map(|_| self.into())
    }
}

impl OptionValue for &Path {
    fn into_json(self, name: &str) -> Result<Value> {
        self.to_str().ok_or_else(|| Error::invalid(format!("{name} is {self:?}; expected UTF-8")))?.into_json(name)
    }
}

impl<T: OptionValue, const N: usize> OptionValue for [T; N] {
    fn into_json(self, name: &str) -> Result<Value> {
        List(self).into_json(name)
    }
}

pub struct List<I>(pub I);

impl<I: IntoIterator<Item: OptionValue>> OptionValue for List<I> {
    fn into_json(self, name: &str) -> Result<Value> {
        self.0.into_iter().map(|item| item.into_json(name)).collect()
    }
}

pub struct Names<I>(pub I);

impl<I: IntoIterator<Item: AsRef<str>>> OptionValue for Names<I> {
    fn into_json(self, name: &str) -> Result<Value> {
        self.0.into_iter().map(|item| item.as_ref().into_json(name)).collect()
    }
}

macro_rules! exact_in_json {
    ($($type:ty),*) => {$(
        impl OptionValue for $type {
            fn into_json(self, _: &str) -> Result<Value> {
                Ok(self.into())
            }
        }
    )*};
}

exact_in_json!(bool, i64, u64, usize);
