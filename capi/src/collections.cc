#include "handles.h"

using namespace ongrad;

ongrad_error* ongrad_buffer_view(const ongrad_buffer* buffer, const char** data, uint64_t* size) {
  return guarded([&] {
    const std::string& bytes = unwrap(buffer);
    std::tie(destination(data), destination(size)) = std::pair(bytes.c_str(), bytes.size());
  });
}

ongrad_error* ongrad_names_create(ongrad_names** names) {
  return create(names, [] { return std::vector<std::string>(); });
}

ongrad_error* ongrad_names_append(ongrad_names* names, const char* name) {
  return guarded([&] {
    const Change change(names);
    names->contents.push_back(required_text(name, "name"));
  });
}

ongrad_error* ongrad_names_count(const ongrad_names* names, uint64_t* count) {
  return answer(count, [&] { return unwrap(names).size(); });
}

ongrad_error* ongrad_names_at(const ongrad_names* names, uint64_t index, const char** name) {
  return answer(name, [&] {
    require(index < unwrap(names).size(), "there is no name ", index, " among ", unwrap(names).size());
    return unwrap(names)[index].c_str();
  });
}

ongrad_error* ongrad_list_count(const ongrad_list* list, uint64_t* count) {
  return answer(count, [&] { return unwrap(list).size(); });
}

ongrad_error* ongrad_list_at(const ongrad_list* list, uint64_t index, const void** item) {
  return answer(item, [&] {
    require(index < unwrap(list).size(), "there is no item ", index, " among ", unwrap(list).size());
    return unwrap(list)[index].get();
  });
}
