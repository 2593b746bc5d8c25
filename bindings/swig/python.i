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
/* Capsules own the handles, and the typemaps below make the tensors, maps and batches. */
%ignore ongrad_retain;
%ignore ongrad_release;
%ignore ongrad_error_code;
%ignore ongrad_error_message;
%ignore ongrad_tensor_borrow;
%ignore ongrad_tensor_copy;
%ignore ongrad_tensor_map_create;
%ignore ongrad_tensor_map_set;
%ignore ongrad_batch_create;

/* Whatever may take long, or wait for another thread's call, lets go of the GIL. */
%nothread;
%thread ongrad_model_load;
%thread ongrad_model_from_bytes;
%thread ongrad_model_save;
%thread ongrad_model_to_bytes;
%thread ongrad_model_get_weight;
%thread ongrad_model_set_weight;
%thread ongrad_model_run;
%thread ongrad_model_forward;
%thread ongrad_tape_saved_tensors;
%thread ongrad_tape_backward;
%thread ongrad_loader_batch;
%thread ongrad_trainer_create;
%thread ongrad_trainer_get_learning_rate;
%thread ongrad_trainer_set_learning_rate;
%thread ongrad_trainer_step;
%thread ongrad_trainer_fit;

/* A callback's exception is pending by now, and wins. */
%typemap(out) ongrad_error* {
  if (!succeeded($1) || PyErr_Occurred()) SWIG_fail;
  $result = Py_NewRef(Py_None);
}

%define RETURN(expression)
  $result = add_result($result, expression);
  if (!$result) SWIG_fail;
%enddef

%define HANDLE(Type, convert)
%typemap(in) Type*, const Type* {
  if (!convert($input, (void**)&$1)) SWIG_fail;
}
%typemap(freearg) Type*, const Type* "ongrad_release($1);"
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

%typemap(in) const char* (PyObject* encoded = NULL) {
  encoded = to_utf8($input);
  if (!encoded) SWIG_fail;
  $1 = PyBytes_AsString(encoded);
}
%typemap(freearg) const char* "Py_XDECREF(encoded$argnum);"

%typemap(in) (const void* data, uint64_t size) (Py_buffer view = {0}) {
  if (PyObject_GetBuffer($input, &view, PyBUF_SIMPLE) != 0) SWIG_fail;
  $1 = view.buf;
  $2 = (uint64_t)view.len;
}
%typemap(freearg) (const void* data, uint64_t size) "PyBuffer_Release(&view$argnum);"

%typemap(in) (ongrad_progress_fn on_step, void* user) {
  $1 = call_progress;
  $2 = $input;
}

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
