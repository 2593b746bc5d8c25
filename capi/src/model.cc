#include "model/model.h"

#include "base/options.h"
#include "edits/edits.h"
#include "edits/extension.h"
#include "edits/output_edits.h"
#include "edits/peft.h"
#include "handles.h"
#include "model/weight_files.h"

using namespace ongrad;

ongrad_error* ongrad_model_load(const char* path, ongrad_model** model) {
  return create(model, [&] { return Model::load(required_path(path)); });
}

ongrad_error* ongrad_model_from_bytes(const void* data, uint64_t size, const char* folder, ongrad_model** model) {
  return create(model, [&] {
    require(data != nullptr || size == 0, "the model's data is NULL");
    return Model::from_bytes({static_cast<const char*>(data), size}, DataFolder(folder != nullptr ? folder : ""));
  });
}

ongrad_error* ongrad_model_save(const ongrad_model* model, const char* path, const char* options) {
  return guarded([&] { unwrap(model)->save(required_path(path), options_text(options)); });
}

ongrad_error* ongrad_model_to_bytes(const ongrad_model* model, ongrad_buffer** bytes) {
  return create(bytes, [&] { return unwrap(model)->to_bytes(); });
}

ongrad_error* ongrad_model_input_names(const ongrad_model* model, ongrad_names** names) {
  return create(names, [&] { return unwrap(model)->input_names(); });
}

ongrad_error* ongrad_model_output_names(const ongrad_model* model, ongrad_names** names) {
  return create(names, [&] { return unwrap(model)->output_names(); });
}

ongrad_error* ongrad_model_weight_names(const ongrad_model* model, ongrad_names** names) {
  return create(names, [&] { return unwrap(model)->weight_names(); });
}

ongrad_error* ongrad_model_initializer_names(const ongrad_model* model, ongrad_names** names) {
  return create(names, [&] { return unwrap(model)->initializer_names(); });
}

ongrad_error* ongrad_model_get_weight(const ongrad_model* model, const char* name, ongrad_tensor** tensor) {
  return create(tensor, [&] { return unwrap(model)->stored_value(required_text(name, "name")); });
}

ongrad_error* ongrad_model_set_weight(ongrad_model* model, const char* name, const ongrad_tensor* tensor) {
  return guarded([&] { unwrap(model)->assign(required_text(name, "name"), unwrap(tensor)); });
}

ongrad_error* ongrad_model_inspect(const ongrad_model* model, ongrad_buffer** json) {
  return create(json, [&] { return unwrap(model)->inspect(); });
}

ongrad_error* ongrad_model_tensors(const ongrad_model* model, ongrad_buffer** json) {
  return create(json, [&] { return unwrap(model)->tensors(); });
}

ongrad_error* ongrad_model_with_classes(const ongrad_model* model, const ongrad_tensor* labels, ongrad_model** named) {
  return create(named, [&] {
    require_well_formed(*unwrap(model));
    return with_named_classes(*unwrap(model), unwrap(labels));
  });
}

ongrad_error* ongrad_model_metadata(const ongrad_model* model, ongrad_buffer** json) {
  return create(json, [&] { return unwrap(model)->metadata(); });
}

ongrad_error* ongrad_model_set_metadata(ongrad_model* model, const char* key, const char* value) {
  return guarded([&] { unwrap(model)->set_metadata(required_text(key, "key"), required_text(value, "value")); });
}

ongrad_error* ongrad_model_set_columns(ongrad_model* model, const char* port, const ongrad_names* names) {
  return guarded([&] { unwrap(model)->set_columns(required_text(port, "port"), unwrap(names)); });
}

ongrad_error* ongrad_model_column_order(const ongrad_model* model, const char* port, const ongrad_names* names,
                                        ongrad_tensor** positions) {
  return create(positions, [&] {
    return Tensor::of_ints(unwrap(model)->column_order(required_text(port, "port"), unwrap(names)));
  });
}

ongrad_error* ongrad_model_signature(const ongrad_model* model, ongrad_buffer** json) {
  return create(json, [&] { return unwrap(model)->signature(); });
}

ongrad_error* ongrad_model_classes(const ongrad_model* model, ongrad_tensor** labels) {
  return answer(labels, [&] { return handle_or_null(unwrap(model)->classes()); });
}

ongrad_error* ongrad_model_set_example(ongrad_model* model, const ongrad_tensor_map* inputs) {
  return guarded([&] { unwrap(model)->set_example(unwrap(inputs)); });
}

ongrad_error* ongrad_model_edit(const ongrad_model* model, const char* kind, const char* options,
                                ongrad_model** edited) {
  return create(edited,
                [&] { return ongrad::edited(*unwrap(model), required_text(kind, "kind"), options_text(options)); });
}

ongrad_error* ongrad_model_load_peft(const ongrad_model* model, const char* folder, ongrad_model** adapted) {
  return create(adapted, [&] { return with_peft_adapters(*unwrap(model), required_path(folder)); });
}

ongrad_error* ongrad_model_save_peft(const ongrad_model* model, const char* folder) {
  return guarded([&] { save_peft(*unwrap(model), required_path(folder)); });
}

ongrad_error* ongrad_model_extend(const ongrad_model* model, const ongrad_model* extension, const char* options,
                                  ongrad_model** extended) {
  return create(extended, [&] {
    Options parsed(options_text(options), "the extension");
    const std::optional<Strings> after = parsed.get<Strings>("after");
    const std::optional<Strings> readers = parsed.get<Strings>("inputs");
    parsed.finish();
    for (const ongrad_model* each : {model, extension}) require_well_formed(*unwrap(each));
    return with_extension(*unwrap(model), *unwrap(extension), after, readers);
  });
}

ongrad_error* ongrad_model_save_weights(const ongrad_model* model, const char* path, const char* options) {
  return guarded([&] { save_weights(*unwrap(model), required_path(path), options_text(options)); });
}

ongrad_error* ongrad_model_load_weights(ongrad_model* model, const char* path, const char* options,
                                        ongrad_names** loaded) {
  return create(loaded, [&] { return load_weights(*unwrap(model), required_path(path), options_text(options)); });
}

ongrad_error* ongrad_model_run(const ongrad_model* model, const ongrad_tensor_map* inputs,
                               ongrad_tensor_map** outputs) {
  return create(outputs, [&] { return unwrap(model)->run(unwrap(inputs)); });
}

ongrad_error* ongrad_model_forward(const ongrad_model* model, const ongrad_tensor_map* inputs, const char* options,
                                   ongrad_tape** tape) {
  return create(
      tape, [&] { return unwrap(model)->forward(unwrap(inputs), ForwardOptions::from_json(options_text(options))); });
}
