/* The conversions behind python.i's typemaps. One that returns 0 or NULL has set a Python exception. */
#ifndef ONGRAD_PYTHON_GLUE_H
#define ONGRAD_PYTHON_GLUE_H

#include <Python.h>

#include "ongrad.h"

/* Raises the error, if there is one, and releases it. */
int succeeded(ongrad_error* error);

/* Steals both. The first result replaces None, and more make a tuple. */
PyObject* add_result(PyObject* so_far, PyObject* result);

/* Each gives the caller a reference to a handle, or NULL for None. Besides a capsule, a tensor may be a C-contiguous
 * buffer, a map a dict of those, and a batch a pair of a map and a tensor. The buffers' memory is borrowed. */
int from_capsule(PyObject* object, void** handle);
int to_tensor(PyObject* object, void** handle);
int to_tensor_map(PyObject* object, void** handle);
int to_batch(PyObject* object, void** handle);

/* From a list of what to_tensor takes. It must be released even after a failure. */
typedef struct {
  void** handles;
  uint64_t size;
} HandleArray;

int to_handle_array(PyObject* list, HandleArray* array);
void release_handle_array(HandleArray* array);

/* Retains the handle. NULL becomes None. */
PyObject* to_capsule(void* handle);

/* Bytes that are not UTF-8, as in some paths and names, make the round trip as surrogates. */
PyObject* to_utf8(PyObject* text);
PyObject* from_utf8(const char* text);

PyObject* to_tuple(const int64_t* numbers, Py_ssize_t count);
PyObject* to_address(const void* data, Py_ssize_t size);

#endif
