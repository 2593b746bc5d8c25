use std::collections::BTreeMap;

use ongrad_sys as sys;

use crate::ffi::{Handle, c_string};
use crate::{DataType, Result, Tensor};

/// The value of an attribute. An int also serves for a float, and ints for floats.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Attribute {
    /// A whole number, a bool or the code of a data type.
    Int(i64),
    /// A number.
    Float(f32),
    /// Text.
    String(String),
    /// A list of whole numbers.
    Ints(Vec<i64>),
    /// A list of numbers.
    Floats(Vec<f32>),
    /// A list of texts. An empty one leaves the attribute unset.
    Strings(Vec<String>),
    /// A tensor.
    Tensor(Tensor<'static>),
}

macro_rules! conversions {
    ($($variant:ident: $($type:ty),*;)*) => {$($(
        impl From<$type> for Attribute {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}

conversions! {
    Int: i64, i32, bool, DataType;
    Float: f32;
    String: String, &str;
    Ints: Vec<i64>, &[i64];
    Floats: Vec<f32>, &[f32];
    Strings: Vec<String>;
    Tensor: Tensor<'static>;
}

impl From<f64> for Attribute {
    fn from(value: f64) -> Self {
        Self::Float(value as f32)
    }
}

/// The attributes of an operator that is added by name. Those that are not set take the operator's defaults.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    values: BTreeMap<String, Attribute>,
}

impl Attributes {
    /// None at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets one, by ONNX's name for it.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Attribute>) -> Self {
        self.values.insert(name.to_owned(), value.into());
        self
    }

    pub(super) fn to_handle(&self) -> Result<Handle<sys::ongrad_attributes>> {
        let handle = create!(ongrad_attributes_create())?;
        for (name, value) in &self.values {
            let name = c_string(name)?;
            let (all, name) = (handle.raw(), name.as_ptr());
            match value {
                Attribute::Int(number) => call!(ongrad_attributes_set_int(all, name, *number)),
                Attribute::Float(number) => call!(ongrad_attributes_set_float(all, name, f64::from(*number))),
                Attribute::String(text) => call!(ongrad_attributes_set_string(all, name, c_string(text)?.as_ptr())),
                Attribute::Ints(list) => call!(ongrad_attributes_set_ints(all, name, list.as_ptr(), list.len() as u64)),
                Attribute::Floats(list) => {
                    call!(ongrad_attributes_set_floats(all, name, list.as_ptr(), list.len() as u64))
                }
                Attribute::Strings(list) => list
                    .iter()
                    .try_for_each(|text| call!(ongrad_attributes_append_string(all, name, c_string(text)?.as_ptr()))),
                Attribute::Tensor(tensor) => call!(ongrad_attributes_set_tensor(all, name, tensor.handle.raw())),
            }?;
        }
        Ok(handle)
    }
}
