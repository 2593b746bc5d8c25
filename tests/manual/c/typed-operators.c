/* Gives the sample a scope, a row and a matrix. Prints the product that it built. */
#include <ongrad_ops.h>

#include "check.h"

int main(void) {
  ongrad_graph* graph = NULL;
  ongrad_scope* scope = NULL;
  check(ongrad_graph_create(&graph));
  check(ongrad_graph_root_scope(graph, &scope));

  const float row[] = {1, 2}, matrix[] = {3, 4, 5, 6};
  const int64_t row_shape[] = {1, 2}, matrix_shape[] = {2, 2};
  ongrad_tensor *x = NULL, *weights = NULL;
  check(ongrad_tensor_copy(ONGRAD_FLOAT32, row_shape, 2, row, sizeof row, &x));
  check(ongrad_tensor_copy(ONGRAD_FLOAT32, matrix_shape, 2, matrix, sizeof matrix, &weights));

#include "sample.h"

  check(error);
  const void* fetch = gemm.Y;
  ongrad_list* results = NULL;
  const void *product = NULL, *data = NULL;
  uint64_t size = 0;
  check(ongrad_graph_run(graph, &fetch, 1, NULL, 0, &results));
  check(ongrad_list_at(results, 0, &product));
  check(ongrad_tensor_data(product, &data, &size));
  for (uint64_t i = 0; i < size / sizeof(float); ++i) printf("%f\n", ((const float*)data)[i]);
  return EXIT_SUCCESS;
}
