use std::fmt;

use ongrad_sys as sys;

/// The result of every call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A bug in Ongrad.
    Internal,
    /// A value, shape or data type that the call cannot take.
    InvalidArgument,
    /// No tensor, attribute or setting has that name.
    UnknownName,
    /// The bytes are not a valid ONNX model.
    InvalidModel,
    /// An operator or a feature that this version lacks.
    Unsupported,
    /// A gradient would pass through an operator that has none.
    NoGradient,
    /// A loss or a gradient is NaN or infinite.
    NotFinite,
    /// There is no such file.
    FileNotFound,
    /// A file could not be read or written.
    Io,
    /// An allocation failed.
    OutOfMemory,
    /// A kind from a library that is newer than this crate.
    Other,
}

impl ErrorKind {
    pub(crate) fn from_code(code: i32) -> Self {
        match code as u32 {
            sys::ONGRAD_ERROR_INTERNAL => Self::Internal,
            sys::ONGRAD_ERROR_INVALID_ARGUMENT => Self::InvalidArgument,
            sys::ONGRAD_ERROR_UNKNOWN_NAME => Self::UnknownName,
            sys::ONGRAD_ERROR_INVALID_MODEL => Self::InvalidModel,
            sys::ONGRAD_ERROR_UNSUPPORTED => Self::Unsupported,
            sys::ONGRAD_ERROR_NO_GRADIENT => Self::NoGradient,
            sys::ONGRAD_ERROR_NOT_FINITE => Self::NotFinite,
            sys::ONGRAD_ERROR_FILE_NOT_FOUND => Self::FileNotFound,
            sys::ONGRAD_ERROR_IO => Self::Io,
            sys::ONGRAD_ERROR_OUT_OF_MEMORY => Self::OutOfMemory,
            _ => Self::Other,
        }
    }
}

/// Why a call failed. The objects that it was given are as they were.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    /// The kind, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// A sentence that names the file, node or input at fault.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
