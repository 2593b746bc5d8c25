// Loading the plug-in through which ranks talk over MPI.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "distributed/communicator.h"

namespace ongrad {

/// All the ranks of the MPI job, through the plug-in at this path, or else the one that suits the launcher.
/// The first call that succeeds decides, and later ones give the same communicator.
std::shared_ptr<Communicator> mpi_world(const std::optional<std::string>& plugin);

}  // namespace ongrad
