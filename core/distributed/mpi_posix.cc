// Finds and loads the plug-in of capi/mpi, which is all that links against MPI.
#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/system.h"
#include "base/thread_pool.h"
#include "distributed/mpi.h"

namespace ongrad {
namespace {

namespace fs = std::filesystem;

struct World {
  std::mutex mutex;
  std::shared_ptr<Communicator> communicator;
};

/// It is never destroyed, since the plug-in calls back as the process ends.
World& world() {
  static auto* const instance = new World;
  return *instance;
}

void leave_world() {
  if (world().communicator) world().communicator->leave();
}

const char* own_path() {
  Dl_info info{};
  return dladdr(reinterpret_cast<void*>(&leave_world), &info) != 0 ? info.dli_fname : "";
}

void* open_library(const std::string& path, int flags = 0) {
  return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE | flags);
}

/// An MPI that the host has loaded comes first, and then the launcher's.
bool prefers_mpich() {
  if (open_library("libmpi.so.40", RTLD_NOLOAD) != nullptr) return false;
  const bool has_mpich =
      open_library("libmpich.so.12", RTLD_NOLOAD) != nullptr || open_library("libmpi.so.12", RTLD_NOLOAD) != nullptr;
  return has_mpich || (std::getenv("PMI_SIZE") != nullptr && std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr);
}

std::vector<std::string> candidates(const std::optional<std::string>& given) {
  if (given) return {*given};
  if (const char* chosen = std::getenv("ONGRAD_MPI_PLUGIN"); chosen != nullptr && *chosen != '\0') return {chosen};
  std::vector<std::string> paths{"libongrad_openmpi.so", "libongrad_mpich.so"};
  if (prefers_mpich()) std::swap(paths[0], paths[1]);
  for (std::string& path : paths) {
    const fs::path beside = fs::path(own_path()).parent_path() / path;
    std::error_code ignored;
    if (fs::exists(beside, ignored)) path = fs::absolute(beside, ignored).string();
  }
  return paths;
}

struct Plugin {
  std::string path;
  void* library;

  template <class Function>
  Function function(const char* name) const {
    void* found = dlsym(library, name);
    if (found == nullptr)
      fail(ErrorCode::kUnsupported, in_quotes(path), " is not Ongrad's MPI plug-in: it lacks ", name);
    return reinterpret_cast<Function>(found);
  }
};

Plugin load_plugin(const std::optional<std::string>& given) {
  std::string reasons;
  for (const std::string& path : candidates(given)) {
    if (void* library = open_library(path)) return {path, library};
    reasons += text_of(dlerror(), "; ");
  }
  fail(ErrorCode::kFileNotFound, "cannot load the MPI plug-in: ", reasons,
       "build Ongrad where MPI's headers are installed, or set ONGRAD_MPI_PLUGIN to the plug-in's path");
}

/// Under another MPI's launcher, each rank would believe that it is alone.
void require_launchers_size(int64_t size, const std::string& path) {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    const char* launched = std::getenv(name);
    if (launched == nullptr) continue;
    if (launched == std::to_string(size)) return;
    fail(ErrorCode::kCommunication, "the launcher started ", launched, " ranks (", name, "), but the plug-in ",
         in_quotes(path), " sees ", size, ": it was built for another MPI than the launcher's");
  }
}

}  // namespace

std::shared_ptr<Communicator> mpi_world(const std::optional<std::string>& plugin) {
  const std::lock_guard lock(world().mutex);
  if (world().communicator) return world().communicator;
  const Plugin loaded = load_plugin(plugin);
  const Collectives engine{nullptr, loaded.function<decltype(Collectives::all_reduce)>("ongrad_mpi_all_reduce"),
                           loaded.function<decltype(Collectives::all_gather)>("ongrad_mpi_all_gather"),
                           loaded.function<decltype(Collectives::broadcast)>("ongrad_mpi_broadcast"), nullptr};
  const auto start = loaded.function<const char* (*)(int*, int*, int*, void (*)())>("ongrad_mpi_start");
  system::stay_loaded();
  int rank = 0;
  int size = 0;
  int neighbours = 0;
  if (const char* error = start(&rank, &size, &neighbours, leave_world))
    fail(ErrorCode::kCommunication, "cannot start MPI through ", in_quotes(loaded.path), ": ", error);
  require_launchers_size(size, loaded.path);
  share_cores_among(neighbours);
  return world().communicator = std::make_shared<Communicator>(rank, size, engine);
}

}  // namespace ongrad
