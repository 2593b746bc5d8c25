#include "python_glue.h"

#include <string.h>

static const char kCapsuleName[] = "ongrad.handle";

static int raise_error(int32_t code, const char* message) {
  PyObject* errors = PyImport_ImportModule("ongrad._errors");
  PyObject* text = PyUnicode_DecodeUTF8(message, (Py_ssize_t)strlen(message), "backslashreplace");
  PyObject* exception = errors && text ? PyObject_CallMethod(errors, "from_native", "iO", code, text) : NULL;
  if (exception) PyErr_SetObject((PyObject*)Py_TYPE(exception), exception);
  Py_XDECREF(exception);
  Py_XDECREF(text);
  Py_XDECREF(errors);
  return 0;
}

int succeeded(ongrad_error* error) {
  if (!error) return 1;
  if (!PyErr_Occurred()) raise_error(ongrad_error_code(error), ongrad_error_message(error));
  ongrad_release(error);
  return 0;
}

PyObject* add_result(PyObject* so_far, PyObject* result) {
  if (!result || so_far == Py_None) {
    Py_DECREF(so_far);
    return result;
  }
  if (!PyTuple_Check(so_far)) return Py_BuildValue("NN", so_far, result);
  PyObject* last = Py_BuildValue("(N)", result);
  PyObject* all = last ? PySequence_Concat(so_far, last) : NULL;
  Py_DECREF(so_far);
  Py_XDECREF(last);
  return all;
}

static void release_capsule(PyObject* capsule) { ongrad_release(PyCapsule_GetPointer(capsule, kCapsuleName)); }

PyObject* to_capsule(void* handle) {
  if (!handle) return Py_NewRef(Py_None);
  PyObject* capsule = PyCapsule_New(handle, kCapsuleName, release_capsule);
  if (capsule) ongrad_retain(handle);
  return capsule;
}

int from_capsule(PyObject* object, void** handle) {
  if (object == Py_None) return 1;
  *handle = PyCapsule_GetPointer(object, kCapsuleName);
  ongrad_retain(*handle);
  return *handle != NULL;
}

/* 0, which is no dtype, for a format that we do not have. */
static int32_t dtype_of(const Py_buffer* view) {
  static const int32_t kSigned[9] = {[1] = ONGRAD_INT8, [2] = ONGRAD_INT16, [4] = ONGRAD_INT32, [8] = ONGRAD_INT64};
  static const int32_t kUnsigned[9] = {
      [1] = ONGRAD_UINT8, [2] = ONGRAD_UINT16, [4] = ONGRAD_UINT32, [8] = ONGRAD_UINT64};
  static const int32_t kFloats[9] = {[2] = ONGRAD_FLOAT16, [4] = ONGRAD_FLOAT32, [8] = ONGRAD_FLOAT64};
  const char letter = view->format[strspn(view->format, "@=<")];
  if (letter == '?') return ONGRAD_BOOL;
  if (letter == '\0' || view->itemsize > 8) return 0;
  if (strchr("efd", letter)) return kFloats[view->itemsize];
  if (strchr("bhilq", letter)) return kSigned[view->itemsize];
  return strchr("BHILQ", letter) ? kUnsigned[view->itemsize] : 0;
}

int to_tensor(PyObject* object, void** handle) {
  _Static_assert(sizeof(Py_ssize_t) == sizeof(int64_t), "a buffer's shape is passed as it is");
  if (object == Py_None || PyCapsule_CheckExact(object)) return from_capsule(object, handle);
  Py_buffer view;
  if (PyObject_GetBuffer(object, &view, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) != 0) return 0;
  ongrad_error* error = ongrad_tensor_borrow(dtype_of(&view), (const int64_t*)view.shape, (uint64_t)view.ndim, view.buf,
                                             (uint64_t)view.len, (ongrad_tensor**)handle);
  PyBuffer_Release(&view); /* The Python layer holds the array itself. */
  return succeeded(error);
}

int to_tensor_map(PyObject* object, void** handle) {
  if (!PyDict_Check(object)) return from_capsule(object, handle);
  int ok = succeeded(ongrad_tensor_map_create((ongrad_tensor_map**)handle));
  PyObject* key = NULL;
  PyObject* value = NULL;
  for (Py_ssize_t position = 0; ok && PyDict_Next(object, &position, &key, &value);) {
    void* tensor = NULL;
    PyObject* name = to_utf8(key);
    ok = name && to_tensor(value, &tensor) && succeeded(ongrad_tensor_map_set(*handle, PyBytes_AsString(name), tensor));
    ongrad_release(tensor);
    Py_XDECREF(name);
  }
  return ok;
}

int to_batch(PyObject* object, void** handle) {
  if (!PyTuple_Check(object) || PyTuple_Size(object) != 2) return from_capsule(object, handle);
  void* inputs = NULL;
  void* target = NULL;
  const int ok = to_tensor_map(PyTuple_GetItem(object, 0), &inputs) && to_tensor(PyTuple_GetItem(object, 1), &target) &&
                 succeeded(ongrad_batch_create(inputs, target, (ongrad_batch**)handle));
  ongrad_release(inputs);
  ongrad_release(target);
  return ok;
}

int to_handle_array(PyObject* list, HandleArray* array) {
  const Py_ssize_t size = PyList_Size(list);
  if (size < 0) return 0;
  array->handles = PyMem_Calloc((size_t)size, sizeof(void*));
  if (!array->handles) return PyErr_NoMemory() != NULL;
  for (; array->size < (uint64_t)size; ++array->size) {
    if (!to_tensor(PyList_GetItem(list, (Py_ssize_t)array->size), &array->handles[array->size])) return 0;
  }
  return 1;
}

void release_handle_array(HandleArray* array) {
  for (uint64_t i = 0; i < array->size; ++i) ongrad_release(array->handles[i]);
  PyMem_Free(array->handles);
}

PyObject* to_utf8(PyObject* text) {
  if (!PyUnicode_Check(text)) {
    raise_error(ONGRAD_ERROR_INVALID_ARGUMENT, "a name must be a str");
    return NULL;
  }
  PyObject* bytes = PyUnicode_AsEncodedString(text, "utf-8", "surrogateescape");
  if (bytes && (Py_ssize_t)strlen(PyBytes_AsString(bytes)) != PyBytes_Size(bytes)) {
    Py_CLEAR(bytes);
    raise_error(ONGRAD_ERROR_INVALID_ARGUMENT, "a name or a path cannot hold a NUL character");
  }
  return bytes;
}

PyObject* from_utf8(const char* text) {
  return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape");
}

PyObject* to_tuple(const int64_t* numbers, Py_ssize_t count) {
  PyObject* tuple = PyTuple_New(count);
  for (Py_ssize_t i = 0; tuple && i < count; ++i) {
    PyObject* number = PyLong_FromLongLong(numbers[i]);
    if (!number || PyTuple_SetItem(tuple, i, number) != 0) Py_CLEAR(tuple);
  }
  return tuple;
}

PyObject* to_address(const void* data, Py_ssize_t size) {
  (void)size;
  return PyLong_FromVoidPtr((void*)data);
}
