#include "train/fit.h"

#include <limits>

#include "base/error.h"
#include "base/options.h"

namespace ongrad {
namespace {

std::string json_list(const std::vector<double>& numbers) {
  std::string text;
  for (const double number : numbers) text += text_of(text.empty() ? "" : ",", number);
  return "[" + text + "]";
}

}  // namespace

std::string History::to_json() const {
  return text_of(R"({"losses":)", json_list(losses), R"(,"step_losses":)", json_list(step_losses), "}");
}

History fit(Trainer& trainer, DataLoader& loader, std::string_view options_json,
            const std::function<bool(const Progress&)>& on_step) {
  Options options(options_json, "fit");
  const auto epochs = options.get<int64_t>("epochs", 1);
  options.finish();
  const int64_t batches = loader.batch_count();
  require(epochs >= 0 && epochs <= std::numeric_limits<int64_t>::max() / batches, "epochs cannot be ", epochs);

  History history;
  Batch batch;
  bool goes_on = true;
  for (int64_t epoch = 0; epoch < epochs && goes_on; ++epoch) {
    const uint64_t order = loader.next_epoch();
    double weighted_loss = 0;
    double rows = 0;
    for (int64_t index = 0; index < batches && goes_on; ++index) {
      loader.fill(order, index, batch);
      try {
        history.step_losses.push_back(trainer.step(batch));
      } catch (const Error& error) {
        throw error.within(text_of("epoch ", epoch, ", batch ", index));
      }
      const auto batch_rows = static_cast<double>(batch.inputs.front().tensor.shape().front());
      weighted_loss += history.step_losses.back() * batch_rows;
      rows += batch_rows;
      goes_on = on_step({epoch, std::ssize(history.step_losses), epochs * batches, history.step_losses.back()});
    }
    history.losses.push_back(weighted_loss / rows);
  }
  return history;
}

}  // namespace ongrad
