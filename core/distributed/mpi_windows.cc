#include "base/error.h"
#include "distributed/mpi.h"

namespace ongrad {

std::shared_ptr<Communicator> mpi_world(const std::optional<std::string>&) {
  fail(ErrorCode::kUnsupported, "there is no MPI plug-in for Windows; make a communicator from your own collectives");
}

}  // namespace ongrad
