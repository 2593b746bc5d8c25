package main

import (
	"log"

	"github.com/ebitengine/purego"
)

type handle = uintptr

const float32Code = 1

// The few functions of the C ABI that this program calls. Each that can fail returns an error, or 0.
var (
	errorMessage   func(err handle) string
	release        func(what handle)
	requireABI     func(major, minor int32) handle
	listOperators  func(json *handle) handle
	bufferView     func(buffer handle, text **byte, size *uint64) handle
	listAt         func(list handle, index uint64, item *handle) handle
	tensorCopy     func(dtype int32, shape []int64, rank uint64, data []float32, size uint64, tensor *handle) handle
	tensorData     func(tensor handle, data **float32, size *uint64) handle
	createGraph    func(graph *handle) handle
	rootScope      func(graph handle, scope *handle) handle
	runGraph       func(graph handle, fetches []handle, count uint64, feeds []handle, feedCount uint64, out *handle) handle
	addVariable    func(scope, initial handle, options string, variable *handle) handle
	addOperation   func(scope handle, kind string, inputs []handle, count uint64, attributes handle, out *handle) handle
	outputsNamed   func(operation handle, name string, outputs *handle) handle
	newAttributes  func(attributes *handle) handle
	setInt         func(attributes handle, name string, value int64) handle
	setFloat       func(attributes handle, name string, value float64) handle
	newRequest     func(options string, request *handle) handle
	addTarget      func(request, y, upstream handle) handle
	newOptimizer   func(kind, options string, optimizer *handle) handle
	minimizeTarget func(optimizer, scope, request, globalStep handle, operation *handle) handle
)

func load(path string) {
	library, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		log.Fatal(err)
	}
	for name, function := range map[string]any{
		"error_message": &errorMessage, "release": &release, "require_abi": &requireABI,
		"operators": &listOperators, "buffer_view": &bufferView, "list_at": &listAt,
		"tensor_copy": &tensorCopy, "tensor_data": &tensorData,
		"graph_create": &createGraph, "graph_root_scope": &rootScope, "graph_run": &runGraph,
		"scope_variable": &addVariable, "scope_add": &addOperation, "operation_outputs_named": &outputsNamed,
		"attributes_create": &newAttributes, "attributes_set_int": &setInt, "attributes_set_float": &setFloat,
		"gradient_request_create": &newRequest, "gradient_request_add_target": &addTarget,
		"optimizer_create": &newOptimizer, "optimizer_minimize": &minimizeTarget,
	} {
		purego.RegisterLibFunc(function, library, "ongrad_"+name)
	}
	check(requireABI(1, 0))
}

func check(err handle) {
	if err != 0 {
		log.Fatal(errorMessage(err))
	}
}
