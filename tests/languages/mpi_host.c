/* A program that starts and finalizes MPI itself, and goes on using it beside Ongrad. */
#include <mpi.h>
#include <ongrad.h>
#include <stdio.h>

int main(void) {
  int rank = 0;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const float own = (float)rank + 1;
  ongrad_communicator* ranks = NULL;
  ongrad_tensor *tensor = NULL, *total = NULL;
  const void* sum = NULL;
  uint64_t size = 0;
  ongrad_error* error = ongrad_distributed_init(NULL, &ranks);
  if (error == NULL) error = ongrad_tensor_borrow(ONGRAD_FLOAT32, NULL, 0, &own, sizeof own, &tensor);
  if (error == NULL) error = ongrad_communicator_sum(ranks, tensor, &total);
  if (error == NULL) error = ongrad_tensor_data(total, &sum, &size);
  if (error != NULL) return fprintf(stderr, "%s\n", ongrad_error_message(error));
  printf("sum %g\n", *(const float*)sum);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return ongrad_error_code(ongrad_communicator_sum(ranks, tensor, &total)) != ONGRAD_ERROR_COMMUNICATION;
}
