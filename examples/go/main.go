// Fits a line from Go with no binding and no header: only the library file, and its registry of operators.
//
// Usage: go run . LIBRARY
package main

import (
	"fmt"
	"log"
	"os"
	"unsafe"
)

func column(values ...float32) (tensor handle) {
	check(tensorCopy(float32Code, []int64{int64(len(values)), 1}, 2, values, uint64(4*len(values)), &tensor))
	return tensor
}

func scalarOf(graph, output handle) float32 {
	var results, tensor handle
	var data *float32
	var size uint64
	check(runGraph(graph, []handle{output}, 1, nil, 0, &results))
	defer release(results)
	check(listAt(results, 0, &tensor))
	check(tensorData(tensor, &data, &size))
	return unsafe.Slice(data, size/4)[0]
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run . LIBRARY")
	}
	load(os.Args[1])
	var graph, scope, slope, intercept, request, optimizer, step, results handle
	check(createGraph(&graph))
	check(rootScope(graph, &scope))
	ops := newBuilder(scope)

	x, y, zero := column(0, 1, 2, 3), column(1, 3, 5, 7), column(0)
	check(addVariable(scope, zero, "{}", &slope))
	check(addVariable(scope, zero, "{}", &intercept))
	line := ops.add("Gemm", map[string]handle{"A": x, "B": slope, "C": intercept}, nil)
	residual := ops.add("Sub", map[string]handle{"A": line, "B": y}, nil)
	loss := ops.add("Gemm", map[string]handle{"A": residual, "B": residual}, map[string]float64{"transA": 1, "alpha": 0.25})

	check(newRequest("{}", &request))
	check(addTarget(request, loss, 0))
	check(newOptimizer("sgd", `{"learning_rate": 0.05, "momentum": 0.9}`, &optimizer))
	check(minimizeTarget(optimizer, scope, request, 0, &step))
	for i := 0; i < 300; i++ {
		check(runGraph(graph, []handle{step}, 1, nil, 0, &results))
		release(results)
	}
	fmt.Printf("y = %.3f x + %.3f\n", scalarOf(graph, slope), scalarOf(graph, intercept))
	for _, owned := range []handle{x, y, zero, request, optimizer, scope, graph} {
		release(owned)
	}
}
