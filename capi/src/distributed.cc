#include "base/options.h"
#include "distributed/mpi.h"
#include "handles.h"
#include "optimizers/graph_optimizer.h"
#include "train/trainer.h"

using namespace ongrad;

ONGRAD_HANDLE(ongrad_communicator, std::shared_ptr<Communicator>);

ongrad_error* ongrad_distributed_init(const char* options, ongrad_communicator** communicator) {
  return create(communicator, [&] {
    Options parsed(options_text(options), "distributed.init");
    const std::optional<std::string> plugin = parsed.get<std::string>("plugin");
    parsed.finish();
    require(!plugin || (!plugin->empty() && plugin->find('\0') == std::string::npos),
            "the plug-in's path is not valid");
    return mpi_world(plugin);
  });
}

ongrad_error* ongrad_communicator_create(int64_t rank, int64_t size, ongrad_all_reduce_fn all_reduce,
                                         ongrad_all_gather_fn all_gather, ongrad_broadcast_fn broadcast,
                                         ongrad_release_fn release, void* user, ongrad_communicator** communicator) {
  return guarded([&] {
    ongrad_communicator*& result = destination(communicator);
    // The handle comes first, so that nothing can fail once `user` is the communicator's to release.
    auto handle = std::make_unique<ongrad_communicator>(nullptr);
    handle->contents =
        std::make_shared<Communicator>(rank, size, Collectives{user, all_reduce, all_gather, broadcast, release});
    result = handle.release();
  });
}

ongrad_error* ongrad_communicator_rank(const ongrad_communicator* communicator, int64_t* rank) {
  return answer(rank, [&] { return unwrap(communicator)->rank(); });
}

ongrad_error* ongrad_communicator_size(const ongrad_communicator* communicator, int64_t* size) {
  return answer(size, [&] { return unwrap(communicator)->size(); });
}

ongrad_error* ongrad_communicator_sum(ongrad_communicator* communicator, const ongrad_tensor* tensor,
                                      ongrad_tensor** total) {
  return create(total, [&] { return unwrap(communicator)->sum(unwrap(tensor)); });
}

ongrad_error* ongrad_communicator_fail(ongrad_communicator* communicator, const char* message) {
  return guarded([&] {
    unwrap(communicator)
        ->fail_now(std::make_exception_ptr(Error(ErrorCode::kInvalidArgument, required_text(message, "message"))));
  });
}

ongrad_error* ongrad_trainer_set_communicator(ongrad_trainer* trainer, ongrad_communicator* communicator) {
  return guarded([&] { unwrap(trainer)->set_communicator(unwrap(communicator)); });
}

ongrad_error* ongrad_loader_set_communicator(ongrad_loader* loader, ongrad_communicator* communicator) {
  return guarded([&] { unwrap(loader)->shard(*unwrap(communicator)); });
}

ongrad_error* ongrad_optimizer_set_communicator(ongrad_optimizer* optimizer, ongrad_communicator* communicator) {
  return guarded([&] { unwrap(optimizer).in_graphs->set_communicator(unwrap(communicator)); });
}
