#include "ops/host_operators.h"

#include "base/utf8.h"
#include "handles.h"

using namespace ongrad;

namespace ongrad {

struct PendingCall {
  OperatorCall call;
  std::optional<std::string> failure = {};
};

}  // namespace ongrad

ONGRAD_HANDLE(ongrad_call, PendingCall);

namespace {

/// The host's pointer, which the three callbacks share.
struct HostData {
  void* user;
  ongrad_release_fn release = nullptr;

  explicit HostData(void* pointer) : user(pointer) {}
  HostData(const HostData&) = delete;
  HostData& operator=(const HostData&) = delete;
  ~HostData() {
    if (release != nullptr) release(user);
  }
};

OperatorCallbacks::Callback callback_of(ongrad_operator_fn function, std::shared_ptr<HostData> data) {
  if (function == nullptr) return {};
  return [function, data = std::move(data)](OperatorCall& call) {
    const std::unique_ptr<ongrad_call, void (*)(const void*)> handle(new ongrad_call({std::move(call)}),
                                                                     ongrad_release);
    function(data->user, handle.get());
    if (const std::optional<std::string>& failure = handle->contents.failure) fail(ErrorCode::kCallback, *failure);
    call = std::move(handle->contents.call);
  };
}

ongrad_error* list_tensors(const ongrad_call* call, std::vector<Tensor> OperatorCall::* tensors, ongrad_list** list) {
  return create(list, [&] {
    std::vector<Retained> items;
    for (const Tensor& tensor : unwrap(call).call.*tensors) items.push_back(new_item<ongrad_tensor>(tensor));
    return items;
  });
}

}  // namespace

ongrad_error* ongrad_register_operator(const char* domain, const char* name, ongrad_operator_fn infer,
                                       ongrad_operator_fn forward, ongrad_operator_fn backward,
                                       ongrad_release_fn release, void* user) {
  return guarded([&] {
    const auto data = std::make_shared<HostData>(user);
    register_host_operator(required_text(domain, "domain"), required_text(name, "name"),
                           {callback_of(infer, data), callback_of(forward, data), callback_of(backward, data)});
    data->release = release;
  });
}

ongrad_error* ongrad_call_attributes(const ongrad_call* call, ongrad_tensor_map** attributes) {
  return create(attributes, [&] { return unwrap(call).call.attributes; });
}

ongrad_error* ongrad_call_input_count(const ongrad_call* call, uint64_t* count) {
  return answer(count, [&] { return unwrap(call).call.input_types.size(); });
}

ongrad_error* ongrad_call_input_type(const ongrad_call* call, uint64_t index, int32_t* dtype, const int64_t** shape,
                                     uint64_t* rank) {
  return guarded([&] {
    auto results = std::tie(destination(dtype), destination(shape), destination(rank));
    const std::vector<TensorType>& types = unwrap(call).call.input_types;
    require(index < types.size(), "there is no input ", index, "; the node has ", types.size());
    results =
        std::tuple(static_cast<int32_t>(types[index].dtype), types[index].shape.data(), types[index].shape.size());
  });
}

ongrad_error* ongrad_call_inputs(const ongrad_call* call, ongrad_list** tensors) {
  return list_tensors(call, &OperatorCall::inputs, tensors);
}

ongrad_error* ongrad_call_outputs(const ongrad_call* call, ongrad_list** tensors) {
  return list_tensors(call, &OperatorCall::outputs, tensors);
}

ongrad_error* ongrad_call_gradients(const ongrad_call* call, ongrad_list** tensors) {
  return list_tensors(call, &OperatorCall::gradients, tensors);
}

ongrad_error* ongrad_call_add_type(ongrad_call* call, int32_t dtype, const int64_t* shape, uint64_t rank) {
  return guarded([&] { unwrap(call).call.output_types.push_back(type_given(dtype, shape, rank)); });
}

ongrad_error* ongrad_call_add_result(ongrad_call* call, const ongrad_tensor* result) {
  return guarded([&] { unwrap(call).call.results.push_back(result != nullptr ? unwrap(result).clone() : Tensor()); });
}

ongrad_error* ongrad_call_fail(ongrad_call* call, const char* message) {
  return guarded([&] {
    std::optional<std::string>& failure = unwrap(call).failure;
    failure.emplace();  // It fails, even if there is no memory for the message.
    failure = message != nullptr ? as_utf8(message) : "it failed";
  });
}
