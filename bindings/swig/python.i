/* The raw Python layer: ongrad.h as it is, with errors as exceptions and results as return values. */
%module(threads="1") _native

%{
#include "python_glue.h"
%}

%apply int { int32_t };
%apply long long { int64_t };
%apply unsigned long long { uint64_t };
#define ONGRAD_API

%rename("%(regex:/^(?:ongrad_|ONGRAD_)(.*)/\\1/)s") "";
/* Capsules own the handles, and the typemaps below make the tensors and maps. */
%ignore ongrad_retain;
%ignore ongrad_release;
%ignore ongrad_error_code;
%ignore ongrad_error_message;
%ignore ongrad_tensor_borrow;
%ignore ongrad_tensor_copy;
%ignore ongrad_tensor_map_create;
%ignore ongrad_tensor_map_set;
/* Python drives a fit itself, so that it notices Ctrl-C. */
%ignore ongrad_trainer_fit;

/* Every call lets go of the GIL, since it may take long or wait for another thread's, except for these small ones. */
%nothread ongrad_buffer_view;
%nothread ongrad_names_count;
%nothread ongrad_names_at;
%nothread ongrad_list_count;
%nothread ongrad_list_at;
%nothread ongrad_tensor_dtype;
%nothread ongrad_tensor_shape;
%nothread ongrad_tensor_data;
%nothread ongrad_tensor_map_get;
%nothread ongrad_tensor_map_names;
%nothread ongrad_batch_inputs;
%nothread ongrad_batch_target;
%nothread ongrad_batch_target_inputs;
%nothread ongrad_batch_sample_weights;

/* A callback's exception is pending by now, and wins. */
%typemap(out) ongrad_error* {
  if (!succeeded($1) || PyErr_Occurred()) SWIG_fail;
  $result = Py_NewRef(Py_None);
}

%define RETURN(expression)
  $result = add_result($result, expression);
  if (!$result) SWIG_fail;
%enddef

%define ARGUMENT(Type, convert)
%typemap(in) Type*, const Type* {
  if (!convert($input, (void**)&$1)) SWIG_fail;
}
%typemap(freearg) Type*, const Type* "ongrad_release($1);"
%enddef

%define HANDLE(Type, convert)
ARGUMENT(Type, convert)
%typemap(in, numinputs=0) Type** (Type* handle = NULL) "$1 = &handle;"
%typemap(argout) Type** { RETURN(to_capsule(*$1)) }
%typemap(freearg) Type** "if ($1) ongrad_release(*$1);"
%enddef

HANDLE(ongrad_buffer, from_capsule)
HANDLE(ongrad_names, from_capsule)
HANDLE(ongrad_tensor, to_tensor)
HANDLE(ongrad_tensor_map, to_tensor_map)
HANDLE(ongrad_model, from_capsule)
HANDLE(ongrad_tape, from_capsule)
HANDLE(ongrad_batch, to_batch)
HANDLE(ongrad_loader, from_capsule)
HANDLE(ongrad_optimizer, from_capsule)
HANDLE(ongrad_trainer, from_capsule)
HANDLE(ongrad_fit, from_capsule)
HANDLE(ongrad_profiler, from_capsule)
HANDLE(ongrad_communicator, from_capsule)
HANDLE(ongrad_list, from_capsule)
HANDLE(ongrad_loss, from_capsule)
HANDLE(ongrad_graph, from_capsule)
HANDLE(ongrad_scope, from_capsule)
HANDLE(ongrad_attributes, from_capsule)
HANDLE(ongrad_gradient, from_capsule)
HANDLE(ongrad_gradient_request, from_capsule)
HANDLE(ongrad_flow, from_capsule)

/* A callback of ctypes gets its call as an address. */
%typemap(in) ongrad_call*, const ongrad_call* {
  $1 = ($1_ltype)PyLong_AsVoidPtr($input);
  if (PyErr_Occurred()) SWIG_fail;
}

/* A result that is not the caller's to release. */
%define BORROWED_RESULT(Pointer)
%typemap(in, numinputs=0) Pointer (void* handle = NULL) "$1 = ($1_ltype)&handle;"
%typemap(argout) Pointer { RETURN(to_capsule(*$1)) }
%enddef

%define GRAPH_PART(Type)
ARGUMENT(Type, from_capsule)
BORROWED_RESULT(const Type**)
%enddef

GRAPH_PART(ongrad_operation)
GRAPH_PART(ongrad_output)
GRAPH_PART(ongrad_input)
BORROWED_RESULT(const void** item)

%typemap(in) const void* operand {
  if (!to_tensor($input, &$1)) SWIG_fail;
}
%typemap(freearg) const void* operand "ongrad_release($1);"

%define HANDLE_ARRAY(items, count)
%typemap(in) (const void* const* items, uint64_t count) (HandleArray array = {0}) {
  if (!to_handle_array($input, &array)) SWIG_fail;
  $1 = array.handles;
  $2 = array.size;
}
%typemap(freearg) (const void* const* items, uint64_t count) "release_handle_array(&array$argnum);"
%enddef

HANDLE_ARRAY(inputs, input_count)
HANDLE_ARRAY(outputs, output_count)
HANDLE_ARRAY(operations, operation_count)
HANDLE_ARRAY(gradients, gradient_count)
HANDLE_ARRAY(fetches, fetch_count)
HANDLE_ARRAY(feeds, feed_count)
HANDLE_ARRAY(batches, batch_count)

/* The address of a function that ctypes has made, or 0. */
%typemap(in) ongrad_all_reduce_fn, ongrad_all_gather_fn, ongrad_broadcast_fn, ongrad_release_fn, ongrad_operator_fn,
    void* user {
  $1 = ($1_ltype)PyLong_AsVoidPtr($input);
  if (PyErr_Occurred()) SWIG_fail;
}

%typemap(in) const char* (PyObject* encoded = NULL) {
  encoded = to_utf8($input);
  if (!encoded) SWIG_fail;
  $1 = PyBytes_AsString(encoded);
}
%typemap(freearg) const char* "Py_XDECREF(encoded$argnum);"

/* From a buffer of the right elements. None is NULL with a length of -1. */
%define SPAN(pointer, length, element_size)
%typemap(in) (pointer, length) (Py_buffer view = {0}) {
  if ($input != Py_None && PyObject_GetBuffer($input, &view, PyBUF_SIMPLE) != 0) SWIG_fail;
  $1 = view.buf;
  $2 = $input == Py_None ? -1 : view.len / element_size;
}
%typemap(freearg) (pointer, length) "PyBuffer_Release(&view$argnum);"
%typemap(argout) (pointer, length) "" /* It is not a result, though it looks like one. */
%enddef

SPAN(const void* data, uint64_t size, 1)
SPAN(const int64_t* shape, int64_t rank, 8)
SPAN(const int64_t* shape, uint64_t rank, 8)
SPAN(const int64_t* values, uint64_t count, 8)
SPAN(const float* values, uint64_t count, 4)

%define RESULT(Type, convert)
%typemap(in, numinputs=0) Type* ($*1_ltype value) "$1 = &value;"
%typemap(argout) Type* { RETURN(convert(*$1)) }
%enddef

RESULT(int32_t, PyLong_FromLong)
RESULT(int64_t, PyLong_FromLongLong)
RESULT(uint64_t, PyLong_FromUnsignedLongLong)
RESULT(double, PyFloat_FromDouble)
RESULT(const char*, from_utf8)

%define SPAN_RESULT(pointer, length, convert)
%typemap(in, numinputs=0) (pointer, length) ($*1_ltype first, uint64_t count) "$1 = &first; $2 = &count;"
%typemap(argout) (pointer, length) { RETURN(convert(*$1, (Py_ssize_t)*$2)) }
%enddef

SPAN_RESULT(const char** data, uint64_t* size, PyBytes_FromStringAndSize)
SPAN_RESULT(const int64_t** shape, uint64_t* rank, to_tuple)
SPAN_RESULT(const void** data, uint64_t* size, to_address)

%include "ongrad.h"
