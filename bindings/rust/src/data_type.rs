use std::fmt;

use ongrad_sys as sys;

use crate::{Error, ErrorKind, Result};

mod sealed {
    pub trait Sealed {}
}

/// A Rust type that a tensor's elements can have.
pub trait Element: Copy + Send + Sync + 'static + sealed::Sealed {
    /// The library's name for it.
    const DATA_TYPE: DataType;
}

macro_rules! data_types {
    ($($variant:ident $code:ident $name:literal $($element:ty)?;)*) => {
        /// The type of a tensor's elements. It converts to its ONNX code, an `i64`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum DataType {
            $(#[doc = $name] $variant = sys::$code as isize,)*
        }

        impl DataType {
            const ALL: &[Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        $($(
            impl sealed::Sealed for $element {}

            impl Element for $element {
                const DATA_TYPE: DataType = DataType::$variant;
            }
        )?)*
    };
}

data_types! {
    Float32 ONGRAD_FLOAT32 "float32" f32;
    Float64 ONGRAD_FLOAT64 "float64" f64;
    Float16 ONGRAD_FLOAT16 "float16";
    BFloat16 ONGRAD_BFLOAT16 "bfloat16";
    Int8 ONGRAD_INT8 "int8" i8;
    Int16 ONGRAD_INT16 "int16" i16;
    Int32 ONGRAD_INT32 "int32" i32;
    Int64 ONGRAD_INT64 "int64" i64;
    UInt8 ONGRAD_UINT8 "uint8" u8;
    UInt16 ONGRAD_UINT16 "uint16" u16;
    UInt32 ONGRAD_UINT32 "uint32" u32;
    UInt64 ONGRAD_UINT64 "uint64" u64;
    Bool ONGRAD_BOOL "bool" bool;
    String ONGRAD_STRING "string";
}

#[cfg(feature = "half")]
mod half_elements {
    use super::{DataType, Element, sealed};

    impl sealed::Sealed for half::f16 {}
    impl sealed::Sealed for half::bf16 {}

    impl Element for half::f16 {
        const DATA_TYPE: DataType = DataType::Float16;
    }

    impl Element for half::bf16 {
        const DATA_TYPE: DataType = DataType::BFloat16;
    }
}

#[allow(non_upper_case_globals)]
impl DataType {
    /// tensorflow-rust's name for `Float32`.
    pub const Float: Self = Self::Float32;
    /// tensorflow-rust's name for `Float64`.
    pub const Double: Self = Self::Float64;
    /// tensorflow-rust's name for `Float16`.
    pub const Half: Self = Self::Float16;

    pub(crate) fn from_code(code: i32) -> Result<Self> {
        Self::ALL.iter().copied().find(|known| *known as i32 == code).ok_or_else(|| unknown(code))
    }

    pub(crate) fn from_name(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|known| known.name() == name).ok_or_else(|| unknown(name))
    }
}

fn unknown(data_type: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Unsupported, format!("this version of the crate has no data type {data_type}"))
}

impl From<DataType> for i64 {
    fn from(data_type: DataType) -> Self {
        data_type as Self
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
