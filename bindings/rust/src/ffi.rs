//! The conventions of the C ABI, stated once.
//!
//! The macros hold the `unsafe` of each native call, whose arguments must therefore be valid: a pointer comes from a
//! [`Handle`], a `CString` or a slice that outlives the call, and a count is the length of its slice. The library itself
//! refuses a handle of the wrong type or graph.

use std::ffi::{CStr, CString, c_char, c_void};
use std::path::Path;
use std::ptr::{self, NonNull};
use std::sync::OnceLock;
use std::{fmt, slice};

use ongrad_sys as sys;

use crate::{Error, ErrorKind, Result};

/// Calls a function that returns an error or null.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {
        match $crate::ffi::require_abi() {
            Ok(()) => unsafe { $crate::ffi::check(ongrad_sys::$function($($argument),*)) },
            Err(error) => Err(error),
        }
    };
}

/// The same, for one whose last parameter receives a number or a pointer.
macro_rules! get {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let mut result = std::mem::MaybeUninit::zeroed();
        call!($function($($argument,)* result.as_mut_ptr())).map(|()| unsafe { result.assume_init() })
    }};
}

/// The same, for one that hands over a new handle.
macro_rules! create {
    ($($call:tt)*) => {
        get!($($call)*).and_then(|pointer| $crate::ffi::present(unsafe { $crate::ffi::Handle::own(pointer) }))
    };
}

/// The same, for one that points to a part of a graph, or to none.
macro_rules! part {
    ($($call:tt)*) => {
        get!($($call)*).map(|pointer| unsafe { $crate::ffi::Handle::retain(pointer) })
    };
}

/// One reference to a native object.
pub struct Handle<T>(NonNull<T>);

// SAFETY: References are counted atomically, and calls take turns. The exceptions (tensor maps, batches, attributes and
// gradient requests) are changed only while this crate holds their only reference.
unsafe impl<T> Send for Handle<T> {}
unsafe impl<T> Sync for Handle<T> {}

impl<T> Handle<T> {
    /// # Safety
    /// The pointer is null, or a reference that the caller gives up.
    pub unsafe fn own(pointer: *mut T) -> Option<Self> {
        NonNull::new(pointer).map(Self)
    }

    /// # Safety
    /// The pointer is null, or a live handle.
    pub unsafe fn retain(pointer: *const T) -> Option<Self> {
        unsafe {
            sys::ongrad_retain(pointer.cast());
            Self::own(pointer.cast_mut())
        }
    }

    pub fn raw(&self) -> *mut T {
        self.0.as_ptr()
    }

    pub fn untyped(&self) -> *const c_void {
        self.raw().cast()
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        unsafe { sys::ongrad_retain(self.untyped()) };
        Self(self.0)
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        unsafe { sys::ongrad_release(self.untyped()) }
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Handle<sys::ongrad_buffer> {
    pub fn bytes(&self) -> Result<&[u8]> {
        let mut data = ptr::null();
        let size = get!(ongrad_buffer_view(self.raw(), &mut data))?;
        Ok(unsafe { view(data.cast(), size) })
    }

    pub fn json(&self) -> Result<serde_json::Value> {
        serde_json::from_slice(self.bytes()?).map_err(|error| Error::new(ErrorKind::Internal, error.to_string()))
    }
}

impl Handle<sys::ongrad_names> {
    pub fn strings(&self) -> Result<Vec<String>> {
        let name_at = |index| get!(ongrad_names_at(self.raw(), index)).and_then(|name| unsafe { text(name) });
        (0..get!(ongrad_names_count(self.raw()))?).map(name_at).collect()
    }
}

impl Handle<sys::ongrad_list> {
    /// Converts the items that are not null.
    pub fn items<T, Item>(&self, convert: impl FnMut(Handle<T>) -> Result<Item>) -> Result<Vec<Item>> {
        let mut handles = Vec::new();
        for index in 0..get!(ongrad_list_count(self.raw()))? {
            let item = get!(ongrad_list_at(self.raw(), index))?;
            handles.extend(unsafe { Handle::retain(item.cast::<T>()) });
        }
        handles.into_iter().map(convert).collect()
    }
}

pub fn require_abi() -> Result<()> {
    static VERDICT: OnceLock<Result<()>> = OnceLock::new();
    let ask = || unsafe { check(sys::ongrad_require_abi(sys::ONGRAD_ABI_MAJOR as i32, sys::ONGRAD_ABI_MINOR as i32)) };
    VERDICT.get_or_init(ask).clone()
}

/// # Safety
/// `error` is what a native call has just returned.
pub unsafe fn check(error: *mut sys::ongrad_error) -> Result<()> {
    let Some(error) = (unsafe { Handle::own(error) }) else { return Ok(()) };
    let code = unsafe { sys::ongrad_error_code(error.raw()) };
    // Lossy, since it may quote a path.
    Err(Error::from_library(code, &unsafe { CStr::from_ptr(sys::ongrad_error_message(error.raw())) }.to_string_lossy()))
}

pub fn present<T>(value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::new(ErrorKind::Internal, "the library's answer is incomplete"))
}

/// # Safety
/// Unless `count` is 0, that many aligned, valid items stay unchanged for `'a`.
pub unsafe fn view<'a, T>(first: *const T, count: u64) -> &'a [T] {
    if count == 0 { &[] } else { unsafe { slice::from_raw_parts(first, count as usize) } }
}

/// # Safety
/// `start` points to bytes that end in NUL.
pub unsafe fn text(start: *const c_char) -> Result<String> {
    let text = unsafe { CStr::from_ptr(start) };
    text.to_str().map(str::to_owned).map_err(|_| Error::invalid(format!("{text:?} is not UTF-8")))
}

pub fn c_string(text: &str) -> Result<CString> {
    CString::new(text).map_err(|_| Error::invalid(format!("{text:?} contains a NUL")))
}

/// On Unix a path is any bytes. Elsewhere the library takes UTF-8, which a name with a lone surrogate has no form in.
pub fn c_path(path: &Path) -> Result<CString> {
    #[cfg(unix)]
    let bytes = std::os::unix::ffi::OsStrExt::as_bytes(path.as_os_str());
    #[cfg(not(unix))]
    let bytes = path.to_str().ok_or_else(|| Error::invalid(format!("{path:?} is not Unicode")))?;
    CString::new(bytes).map_err(|_| Error::invalid(format!("{path:?} contains a NUL")))
}

pub fn names(texts: impl IntoIterator<Item: AsRef<str>>) -> Result<Handle<sys::ongrad_names>> {
    let list = create!(ongrad_names_create())?;
    for text in texts {
        call!(ongrad_names_append(list.raw(), c_string(text.as_ref())?.as_ptr()))?;
    }
    Ok(list)
}

pub fn signed(number: usize) -> Result<i64> {
    number.try_into().map_err(|_| Error::invalid(format!("{number} is too large")))
}

pub fn or_null<T>(handle: Option<&Handle<T>>) -> *mut T {
    handle.map_or(ptr::null_mut(), Handle::raw)
}

pub fn pointers<T>(handles: &[Handle<T>]) -> Vec<*const c_void> {
    handles.iter().map(Handle::untyped).collect()
}
