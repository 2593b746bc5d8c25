package main

import (
	"encoding/json"
	"log"
	"unsafe"
)

type schema struct {
	Name            string
	Inputs, Outputs []struct{ Name string }
	Attributes      []struct{ Name, Type string }
}

// A builder adds any operator of the registry, with its inputs and attributes by name.
type builder struct {
	scope   handle
	schemas map[string]schema
}

func newBuilder(scope handle) builder {
	var buffer handle
	var text *byte
	var size uint64
	check(listOperators(&buffer))
	defer release(buffer)
	check(bufferView(buffer, &text, &size))
	var all []schema
	if err := json.Unmarshal(unsafe.Slice(text, size), &all); err != nil {
		log.Fatal(err)
	}
	result := builder{scope, map[string]schema{}}
	for _, entry := range all {
		result.schemas[entry.Name] = entry
	}
	return result
}

// add returns the operation's first output.
func (b builder) add(kind string, inputs map[string]handle, numbers map[string]float64) handle {
	entry := b.schemas[kind]
	var operands []handle
	for _, input := range entry.Inputs {
		operands = append(operands, inputs[input.Name]) // 0 leaves an optional one out.
	}
	var attributes, operation, outputs, first handle
	check(newAttributes(&attributes))
	defer release(attributes)
	for _, attribute := range entry.Attributes {
		if value, given := numbers[attribute.Name]; given && attribute.Type == "float" {
			check(setFloat(attributes, attribute.Name, value))
		} else if given {
			check(setInt(attributes, attribute.Name, int64(value)))
		}
	}
	check(addOperation(b.scope, kind, operands, uint64(len(operands)), attributes, &operation))
	check(outputsNamed(operation, entry.Outputs[0].Name, &outputs))
	defer release(outputs)
	check(listAt(outputs, 0, &first))
	return first
}
