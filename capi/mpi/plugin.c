/* Ongrad's collectives over one MPI. MPIs share no ABI, so each needs its own build:
 *   mpicc -shared -fPIC -O2 plugin.c -o libongrad_openmpi.so   (or libongrad_mpich.so)
 * Each function returns NULL, or else why it failed. Ongrad calls one at a time, with counts that fit an int. */
#include <mpi.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))

enum { FLOAT64 = 11 };

static MPI_Comm world; /* a copy, so that the host's own messages never mix with ours */
static void (*say_goodbye)(void);
static pid_t owner;

static const char* failure(int code) {
  static char message[MPI_MAX_ERROR_STRING];
  int length = 0;
  if (code == MPI_SUCCESS) return NULL;
  return MPI_Error_string(code, message, &length) == MPI_SUCCESS ? message : "an unknown error of MPI";
}

/* MPI_Finalize waits for the other ranks. A rank that has failed skips it, and so makes the launcher end them. */
static void finish(int status, void* unused) {
  (void)unused;
  int is_finalized = 0;
  if (status != 0 || getpid() != owner || MPI_Finalized(&is_finalized) != MPI_SUCCESS || is_finalized) return;
  say_goodbye();
  MPI_Finalize();
}

/* If the host has loaded another MPI, its functions answer to these names, and would misread our handles. */
static int has_own_mpi(void) {
  static char version[1 << 14]; /* more than any MPI's limit */
  int length = 0;
  MPI_Get_library_version(version, &length);
#ifdef OPEN_MPI
  return strstr(version, "Open MPI") != NULL;
#else
  return strstr(version, "Open MPI") == NULL;
#endif
}

static const char* initialize(void (*goodbye)(void)) {
  int is_finalized = 0;
  int is_initialized = 0;
  int level = 0;
  if (!has_own_mpi()) return "the process has loaded another MPI than the plug-in was built for";
  MPI_Finalized(&is_finalized);
  if (is_finalized) return "the process has finalized MPI";
  MPI_Initialized(&is_initialized);
  if (is_initialized) return NULL; /* Then the host finalizes it too. */
  const char* error = failure(MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level));
  if (error != NULL) return error;
  say_goodbye = goodbye;
  owner = getpid();
  return on_exit(finish, NULL) == 0 ? NULL : "out of memory";
}

/* `neighbours` counts the ranks on this machine. */
EXPORT const char* ongrad_mpi_start(int* rank, int* size, int* neighbours, void (*goodbye)(void)) {
  MPI_Comm machine = MPI_COMM_NULL;
  const char* error = initialize(goodbye);
  if (error == NULL) error = failure(MPI_Comm_dup(MPI_COMM_WORLD, &world));
  if (error == NULL) error = failure(MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN));
  if (error == NULL) error = failure(MPI_Comm_split_type(world, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine));
  if (error != NULL) return error;
  MPI_Comm_rank(world, rank);
  MPI_Comm_size(world, size);
  MPI_Comm_size(machine, neighbours);
  return failure(MPI_Comm_free(&machine));
}

static const char* unusable(void) {
  int is_finalized = 0;
  MPI_Finalized(&is_finalized);
  return is_finalized ? "the process has finalized MPI" : NULL;
}

EXPORT const char* ongrad_mpi_all_reduce(void* user, void* data, uint64_t count, int32_t dtype) {
  (void)user;
  MPI_Datatype type = dtype == FLOAT64 ? MPI_DOUBLE : MPI_FLOAT;
  return failure(MPI_Allreduce(MPI_IN_PLACE, data, (int)count, type, MPI_SUM, world));
}

/* Every exchange starts with this one. */
EXPORT const char* ongrad_mpi_all_gather(void* user, const void* own, void* all, uint64_t size) {
  (void)user;
  const char* error = unusable();
  return error != NULL ? error : failure(MPI_Allgather(own, (int)size, MPI_BYTE, all, (int)size, MPI_BYTE, world));
}

EXPORT const char* ongrad_mpi_broadcast(void* user, void* data, uint64_t size) {
  (void)user;
  return failure(MPI_Bcast(data, (int)size, MPI_BYTE, 0, world));
}
