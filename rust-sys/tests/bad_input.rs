//! What safe Rust cannot even express still gives an error.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use ongrad_sys::*;

unsafe fn assert_refused(error: *mut ongrad_error, expected: &str) {
    unsafe {
        assert_eq!(ongrad_error_code(error), ONGRAD_ERROR_INVALID_ARGUMENT as i32);
        let message = CStr::from_ptr(ongrad_error_message(error)).to_str().unwrap();
        assert!(message.contains(expected), "{message}");
        ongrad_release(error.cast());
    }
}

#[test]
fn null_handles_foreign_handles_and_text_that_is_not_utf8_are_errors() {
    let (mut graph, mut names, mut output) = (null_mut(), null_mut(), null());
    unsafe {
        assert!(ongrad_graph_create(&mut graph).is_null());
        assert_refused(ongrad_model_input_names(null(), &mut names), "NULL");
        assert_refused(ongrad_model_input_names(graph.cast(), &mut names), "another type");
        assert_refused(ongrad_graph_output(graph, c"\xff".as_ptr(), &mut output), "UTF-8");
        ongrad_release(graph.cast());
    }
}
