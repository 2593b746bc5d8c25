#include <algorithm>

#include "base/bools.h"
#include "base/limits.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "handles.h"

using namespace ongrad;

namespace {

void require_rank(uint64_t rank) {
  require_within(Limit::kRank, static_cast<int64_t>(std::min<uint64_t>(rank, INT64_MAX)), "a tensor's axes");
}

Tensor checked(Tensor tensor) {
  require_plain_bools(tensor);
  return tensor;
}

TensorType checked_type(int32_t dtype, const int64_t* shape, uint64_t rank, const void* data, uint64_t size) {
  require(dtype != ONGRAD_STRING, "a tensor of strings cannot be made from memory");
  TensorType type = type_given(dtype, shape, rank);
  require(data != nullptr || size == 0, "the tensor's data is NULL");
  require(size == type.byte_size(), "the data has ", size, " bytes; expected ", type.byte_size(), " for ", type);
  return type;
}

}  // namespace

TensorType ongrad::type_given(int32_t dtype, const int64_t* shape, uint64_t rank) {
  require(is_supported(DType{dtype}), "there is no dtype ", dtype);
  require_rank(rank);
  require(shape != nullptr || rank == 0, "the shape is NULL");
  TensorType type{DType{dtype}, Shape(shape, shape + rank)};
  require(is_known(type.shape), "shape ", type.shape, " has a negative dimension");
  return type;
}

ongrad_error* ongrad_tensor_borrow(int32_t dtype, const int64_t* shape, uint64_t rank, const void* data, uint64_t size,
                                   ongrad_tensor** tensor) {
  return create(tensor, [&] { return checked(Tensor::borrow(checked_type(dtype, shape, rank, data, size), data)); });
}

ongrad_error* ongrad_tensor_copy(int32_t dtype, const int64_t* shape, uint64_t rank, const void* data, uint64_t size,
                                 ongrad_tensor** tensor) {
  return create(tensor, [&] { return checked(Tensor::copy_of(checked_type(dtype, shape, rank, data, size), data)); });
}

ongrad_error* ongrad_tensor_from_strings(const int64_t* shape, uint64_t rank, const ongrad_names* strings,
                                         ongrad_tensor** tensor) {
  return create(tensor, [&] {
    require_rank(rank);
    const std::span<const int64_t> dims = array_of(shape, rank);
    return tensor_of_strings({dims.begin(), dims.end()}, unwrap(strings));
  });
}

ongrad_error* ongrad_tensor_strings(const ongrad_tensor* tensor, ongrad_names** strings) {
  return create(strings, [&] {
    std::vector<std::string> all = strings_of(unwrap(tensor));
    std::ranges::transform(all, all.begin(), as_utf8);  // A file may hold any bytes.
    return all;
  });
}

ongrad_error* ongrad_tensor_dtype(const ongrad_tensor* tensor, int32_t* dtype) {
  return answer(dtype, [&] { return unwrap(tensor).dtype(); });
}

ongrad_error* ongrad_tensor_shape(const ongrad_tensor* tensor, const int64_t** shape, uint64_t* rank) {
  return guarded([&] {
    const Shape& dims = unwrap(tensor).shape();
    std::tie(destination(shape), destination(rank)) = std::pair(dims.data(), dims.size());
  });
}

ongrad_error* ongrad_tensor_data(const ongrad_tensor* tensor, const void** data, uint64_t* size) {
  return guarded([&] {
    const Tensor& held = unwrap(tensor);
    require(held.dtype() != DType::kString, "the tensor holds strings, which have no bytes to view");
    std::tie(destination(data), destination(size)) = std::pair(held.data(), held.byte_size());
  });
}

ongrad_error* ongrad_tensor_map_create(ongrad_tensor_map** map) {
  return create(map, [] { return NamedTensors(); });
}

ongrad_error* ongrad_tensor_map_set(ongrad_tensor_map* map, const char* name, const ongrad_tensor* tensor) {
  return guarded([&] {
    const Change change(map);
    NamedTensors& entries = map->contents;
    NamedTensor entry{required_text(name, "name"), unwrap(tensor)};
    const auto found = std::ranges::find(entries, entry.name, &NamedTensor::name);
    if (found == entries.end()) return entries.push_back(std::move(entry));
    *found = std::move(entry);
  });
}

ongrad_error* ongrad_tensor_map_get(const ongrad_tensor_map* map, const char* name, ongrad_tensor** tensor) {
  return create(tensor, [&] {
    const NamedTensors& entries = unwrap(map);
    const auto found = std::ranges::find(entries, required_text(name, "name"), &NamedTensor::name);
    if (found != entries.end()) return found->tensor;
    fail(ErrorCode::kUnknownName, "there is no tensor ", in_quotes(name), " among ", quoted_list(names_of(entries)));
  });
}

ongrad_error* ongrad_tensor_map_names(const ongrad_tensor_map* map, ongrad_names** names) {
  return create(names, [&] { return names_of(unwrap(map)); });
}
