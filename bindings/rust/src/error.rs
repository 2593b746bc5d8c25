use std::cell::Cell;
use std::ffi::CString;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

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
    /// The bytes are not a valid ONNX model, checkpoint or file of weights.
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
    /// The ranks of a job cannot reach each other, or are out of step.
    Communication,
    /// A closure of a [`HostOperator`](crate::HostOperator) returned an error, or panicked.
    Callback,
    /// A GPU is missing, lacks a feature, or was lost.
    Device,
    /// The caller's own, from [`Error::external`].
    External,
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
            sys::ONGRAD_ERROR_COMMUNICATION => Self::Communication,
            sys::ONGRAD_ERROR_CALLBACK => Self::Callback,
            sys::ONGRAD_ERROR_DEVICE => Self::Device,
            _ => Self::Other,
        }
    }
}

/// Why a call failed. The objects that it was given are as they were.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    // Builders hold errors, and should not lose `UnwindSafe` to one that is only ever read.
    external: Option<Arc<AssertUnwindSafe<Box<dyn std::error::Error + Send + Sync>>>>,
}

thread_local! {
    /// Only text crosses the C ABI, so an operator's error waits here for the call that it fails.
    static CALLBACK_ERROR: Cell<Option<Error>> = const { Cell::new(None) };
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), external: None }
    }

    pub(crate) fn from_library(code: i32, message: &str) -> Self {
        let mut error = Self::new(ErrorKind::from_code(code), message);
        if error.kind == ErrorKind::Callback {
            let cause = CALLBACK_ERROR.try_with(Cell::take).ok().flatten();
            error.external = cause.filter(|cause| message.contains(&cause.message)).and_then(|cause| cause.external);
        }
        error
    }

    pub(crate) fn keep_as_callback_error(self) {
        let _ = CALLBACK_ERROR.try_with(|kept| kept.set(Some(self)));
    }

    /// The message as the library takes it.
    pub(crate) fn c_message(&self) -> CString {
        CString::new(self.message.replace('\0', " ")).unwrap_or_default()
    }

    /// Wraps an error of your own, so that a callback or a source of [`Batches`](crate::Batches) can end a fit with it.
    pub fn external(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        let error = error.into();
        let message = error.to_string();
        Self { kind: ErrorKind::External, message, external: Some(Arc::new(AssertUnwindSafe(error))) }
    }

    /// What [`external`](Self::external) wrapped, if that is of type `E`.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.external.as_ref()?.downcast_ref()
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

/// Errors are equal if their kinds and messages are.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.message == other.message
    }
}

impl Eq for Error {}

impl std::error::Error for Error {
    // The message is the wrapped error's already, so the chain goes on behind that.
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.external.as_ref()?.source()
    }
}
