#include "model/named_classes.h"

#include "base/error.h"
#include "base/json.h"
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
    Tensor labels = Tensor::uninitialized({DType::kString, {std::ssize(names)}});
    std::ranges::copy(names, labels.data<std::string>());
    return labels;
  } catch (const JsonError&) {
    fail(ErrorCode::kInvalidModel, "the metadata ", in_quotes(kClassesKey),
         " is not a JSON list of strings or integers");
  }
}

void set_named_classes(Model& model, const Tensor& labels) {
  if (!labels) return model.set_metadata(kClassesKey, "");
  Json::List list;
  for (int64_t i = 0; i < labels.count(); ++i) {
    list.push_back(labels.dtype() == DType::kString ? Json(labels.data<std::string>()[i])
                                                    : Json(labels.data<int64_t>()[i]));
  }
  model.set_metadata(kClassesKey, Json(std::move(list)).text(Json::Encoding::kUtf8));
  const Tensor stored = named_classes(model);
  for (int64_t i = 0; i < labels.count(); ++i)
    require(stored.text_at(i) == labels.text_at(i), "the class at position ", i, " is not UTF-8");
}

}  // namespace ongrad
