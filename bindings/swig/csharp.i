/* The raw C# layer, which stays internal: ongrad.h as it is, with errors as exceptions and handles as SafeHandles. */
%module Native

%{
#include <ongrad.h>
%}

#define ONGRAD_API
%csconst(1);
%pragma(csharp) moduleclassmodifiers="internal static unsafe partial class"
%pragma(csharp) imclassclassmodifiers="internal unsafe class"
%rename("%(regex:/^(?:ongrad_|ONGRAD_)(.*)/\\1/)s") "";
%ignore ongrad_retain;
%ignore ongrad_trainer_fit; /* Fit drives ongrad_fit_advance instead, so no exception has to cross native code. */

/* A C type that crosses as `Raw`. The caller gives a `Given`, and `argument` turns it into that. */
%define CONVERT(Type, Raw, Given, argument)
%typemap(ctype) Type "$1_ltype"
%typemap(imtype) Type "Raw"
%typemap(cstype) Type "Given"
%typemap(csin) Type argument
%typemap(in) Type "$1 = $input;"
%typemap(out) Type "$result = ($1_ltype)$1;"
%typemap(csout) Type { return $imcall; }
%enddef

%define PASS(Type, Managed) CONVERT(Type, %arg(Managed), %arg(Managed), "$csinput") %enddef
%define RESULT(Type, Managed) CONVERT(Type, out Managed, out Managed, "out $csinput") %enddef

PASS(int32_t, int)
PASS(int64_t, long)
PASS(uint64_t, long)
PASS(const int64_t*, long*)
PASS(const float*, float*)
PASS(const void* data, void*)
PASS(const void*, nint)
PASS(void* user, nint)
PASS(ongrad_all_reduce_fn, void*)
PASS(ongrad_all_gather_fn, void*)
PASS(ongrad_broadcast_fn, void*)
PASS(ongrad_operator_fn, void*)
PASS(ongrad_release_fn, void*)
PASS(ongrad_call*, nint)
PASS(const void* const*, nint*)
RESULT(int32_t*, int)
RESULT(int64_t*, long)
RESULT(uint64_t*, long)
RESULT(double*, double)
RESULT(const char**, nint)
RESULT(const void**, nint)
RESULT(const int64_t**, long*)

PASS(const ongrad_error*, nint)
PASS(ongrad_error*, nint)
%typemap(cstype, out="void") ongrad_error* "nint"
%typemap(csout) ongrad_error* { Check($imcall); }

CONVERT(const char*, string, string, "Text.Checked($csinput)")
%typemap(imtype, out="nint", inattributes="[global::System.Runtime.InteropServices.MarshalAs("
         "global::System.Runtime.InteropServices.UnmanagedType.LPUTF8Str)]") const char* "string"
%typemap(csout) const char* { return Text.At($imcall); }

%define HANDLE(Type)
PASS(Type*, NativeHandle)
RESULT(Type**, NativeHandle)
%enddef

HANDLE(ongrad_attributes)
HANDLE(ongrad_batch)
HANDLE(ongrad_buffer)
HANDLE(ongrad_communicator)
HANDLE(ongrad_fit)
HANDLE(ongrad_flow)
HANDLE(ongrad_gradient)
HANDLE(ongrad_gradient_request)
HANDLE(ongrad_graph)
HANDLE(ongrad_list)
HANDLE(ongrad_loader)
HANDLE(ongrad_loss)
HANDLE(ongrad_model)
HANDLE(ongrad_names)
HANDLE(ongrad_optimizer)
HANDLE(ongrad_profiler)
HANDLE(ongrad_scope)
HANDLE(ongrad_tape)
HANDLE(ongrad_tensor)
HANDLE(ongrad_tensor_map)
HANDLE(ongrad_trainer)

/* A part of a graph has no handle of its own, so the call holds its graph's. */
%define GRAPH_PART(Type)
CONVERT(const Type*, nint, Part, "")
%typemap(csin, pre="    using var $csinput_lease = $csinput.Lease();") const Type* "$csinput.Address"
RESULT(const Type**, nint)
%enddef

GRAPH_PART(ongrad_input)
GRAPH_PART(ongrad_operation)
GRAPH_PART(ongrad_output)

%include "ongrad.h"
