#include "model/named_classes.h"

#include "base/error.h"
#include "base/json.h"
#include "base/strings.h"
#include "model/model.h"

namespace ongrad {
namespace {

constexpr const char* kClassesKey = "ongrad.classes";

}  // namespace

Tensor named_classes(const Model& model) {
  const Json metadata = Json::parse(model.metadata());
  const Json& entry = metadata[kClassesKey];
  if (entry.is_null()) return {};
  try {
    const Json list = Json::parse(entry.as<std::string>());
    if (const auto numbers = list.get<std::vector<int64_t>>()) return Tensor::of_ints(*numbers);
    const auto names = list.as<Strings>();
    return tensor_of_strings({std::ssize(names)}, names);
  } catch (const JsonError&) {
    fail(ErrorCode::kInvalidModel, "the metadata ", in_quotes(kClassesKey),
         " is not a JSON list of strings or integers");
  }
}

void set_named_classes(Model& model, const Tensor& labels) {
  if (!labels) return model.set_metadata(kClassesKey, "");
  const Json list = labels.dtype() == DType::kString
                        ? Json(strings_of(labels))
                        : Json(std::vector(labels.data<int64_t>(), labels.data<int64_t>() + labels.count()));
  model.set_metadata(kClassesKey, list.text(Json::Encoding::kUtf8));
  const Tensor stored = named_classes(model);
  for (int64_t i = 0; i < labels.count(); ++i)
    require(stored.text_at(i) == labels.text_at(i), "the class at position ", i, " is not UTF-8");
}

}  // namespace ongrad
