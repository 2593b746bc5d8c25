// The input chooses functions of the C ABI, and their arguments by type. Memory is always as long as its count says,
// but a handle may be NULL or of any type, and is released at any time.
#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "harness.h"
#include "ops/registry.h"

namespace {

const std::vector<std::string> kWords{"",
                                      "x",
                                      "w",
                                      "logits",
                                      "output",
                                      "target",
                                      "0.weight",
                                      "2.bias",
                                      "sgd",
                                      "adam",
                                      "rmsprop",
                                      "copy",
                                      "head",
                                      "outputs",
                                      "attach_lora",
                                      "merge_lora",
                                      "free_batch",
                                      "axis",
                                      "axes",
                                      "to",
                                      "perm",
                                      "value",
                                      "kernel_shape",
                                      "keepdims",
                                      "num_outputs",
                                      "Assign",
                                      "AssignAdd",
                                      "learning_rate",
                                      "momentum",
                                      "weight",
                                      R"({"learning_rate": 0.1})",
                                      R"({"learning_rate": 0.1, "momentum": 0.5})",
                                      R"({"bound": ["learning_rate"]})",
                                      R"({"loss": "mse"})",
                                      R"({"loss": "output"})",
                                      R"({"loss": "contrastive"})",
                                      R"({"loss": "distillation"})",
                                      R"({"accumulate": 2, "clip_norm": 1})",
                                      R"({"batch_size": 3, "windows": true})",
                                      R"({"classes": 2})",
                                      R"({"epochs": 2, "patience": 1, "metrics": ["accuracy"]})",
                                      R"({"checkpoint": "w", "resume": true})",
                                      R"({"validate": true})",
                                      R"({"wrt": ["x"], "training": true})",
                                      R"({"names": ["logits"]})",
                                      R"({"sparse": false})",
                                      R"({"weight_bits": 3, "activation_bits": 2})",
                                      R"({"external_data_above": 0})",
                                      R"({"trainable": false})"};

template <class T>
const char kMark = 0;

template <class T>
constexpr bool kIsGraphPart =
    std::is_same_v<T, ongrad_operation> || std::is_same_v<T, ongrad_output> || std::is_same_v<T, ongrad_input>;

class Host {
 public:
  explicit Host(std::span<const uint8_t> input) : input_(input) { make_first_handles(); }
  ~Host() {
    for (const auto& [type, handle] : handles_) ongrad_release(handle);
  }
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  bool has_input() const { return !input_.empty(); }
  uint8_t byte() { return input_.empty() ? 0 : std::exchange(input_, input_.subspan(1))[0]; }

  template <class... Parameters>
  void call(ongrad_error* (*function)(Parameters...)) {
    count_ = -1;
    const std::tuple<Parameters...> arguments{argument(std::type_identity<Parameters>())...};
    if (tolerate(std::apply(function, arguments))) std::apply([&](auto... each) { (keep(each), ...); }, arguments);
  }

  void release_one() {
    if (handles_.empty()) return;
    const auto entry = handles_.begin() + byte() % handles_.size();
    ongrad_release(entry->second);
    handles_.erase(entry);
  }

  void make_tensor() {
    constexpr std::array<uint64_t, 17> kSizes{0, 4, 1, 1, 2, 2, 4, 8, 0, 1, 2, 8, 4, 8, 0, 0, 2};
    const int32_t dtype = byte() % 2 == 0 ? 1 + 6 * (byte() % 2) : byte() % 17;
    std::vector<int64_t> shape(byte() % 5);
    uint64_t count = 1;
    for (int64_t& size : shape) count *= size = byte() % 6;
    std::vector<uint8_t> bytes(count * kSizes[dtype]);
    for (uint64_t i = 0; i < std::min<uint64_t>(count, 6) && !bytes.empty(); ++i) {
      const int64_t whole = number();
      const auto real = static_cast<float>(whole);
      std::memcpy(&bytes[i * kSizes[dtype]], dtype == ONGRAD_FLOAT32 ? static_cast<const void*>(&real) : &whole,
                  kSizes[dtype]);
    }
    make<ongrad_tensor>(ongrad_tensor_copy, dtype, shape.data(), shape.size(), bytes.data(), bytes.size());
  }

  /// Most operations are reached only through this short cut.
  void add_operation() {
    const auto& schemas = ongrad::operator_registry().schemas();
    const std::string type(schemas[byte() % schemas.size()]->name);
    const auto* inputs = argument(std::type_identity<const void* const*>());
    const ongrad_operation* operation = nullptr;
    if (!tolerate(ongrad_scope_add(pick<ongrad_scope>(), type.c_str(), inputs, count_, pick<ongrad_attributes>(),
                                   &operation)))
      return;
    keep(&operation);
    make<const ongrad_output>(ongrad_operation_output, operation, 0);
  }

 private:
  template <class T, class Function, class... Arguments>
  T* make(Function function, Arguments... arguments) {
    T* handle = nullptr;
    if (tolerate(function(arguments..., &handle))) keep(&handle);
    return handle;
  }

  void make_first_handles() {
    const std::array<int64_t, 2> shape{2, 5};
    const std::vector<float> rows{1, 2, 3, 4, 5, -1, -2, -3, -4, -5};
    const std::vector<int64_t> labels{0, 1};
    auto* x = make<ongrad_tensor>(ongrad_tensor_copy, ONGRAD_FLOAT32, shape.data(), 2, rows.data(), 40);
    auto* y = make<ongrad_tensor>(ongrad_tensor_copy, ONGRAD_INT64, shape.data(), 1, labels.data(), 16);
    auto* inputs = make<ongrad_tensor_map>(ongrad_tensor_map_create);
    tolerate(ongrad_tensor_map_set(inputs, "x", x));
    make<ongrad_loader>(ongrad_loader_create, make<ongrad_batch>(ongrad_batch_create, inputs, y), nullptr);
    auto* optimizer = make<ongrad_optimizer>(ongrad_optimizer_create, "adam", R"({"learning_rate": 0.1})");
    make<ongrad_trainer>(ongrad_trainer_create, make<ongrad_model>(ongrad_model_load, ONGRAD_DATA "mlp.onnx"),
                         optimizer, nullptr);
    auto* scope = make<ongrad_scope>(ongrad_graph_root_scope, make<ongrad_graph>(ongrad_graph_create));
    make<ongrad_attributes>(ongrad_attributes_create);
    make<ongrad_gradient_request>(ongrad_gradient_request_create, nullptr);
    make<const ongrad_output>(ongrad_scope_variable, scope, x, nullptr);
    make<const ongrad_output>(ongrad_scope_input, scope, ONGRAD_FLOAT32, nullptr, -1);
  }

  int64_t number() {
    constexpr std::array<int64_t, 6> kExtremes{INT64_MIN, INT64_MAX, INT32_MAX, int64_t{1} << 40, -100, 1000};
    const uint8_t choice = byte();
    return choice < 250 ? choice % 12 - 2 : kExtremes[choice - 250];
  }

  const void* any_handle() { return handles_.empty() ? nullptr : handles_[byte() % handles_.size()].second; }

  /// The latest ones of its type come first.
  template <class T>
  T* pick() {
    std::vector<const void*> fitting;
    for (const auto& [type, handle] : handles_) {
      if (type == &kMark<T>) fitting.push_back(handle);
    }
    const uint8_t choice = byte();
    const void* handle = choice == 254                      ? any_handle()
                         : choice == 255 || fitting.empty() ? nullptr
                                                            : fitting.rbegin()[choice % fitting.size()];
    return static_cast<T*>(const_cast<void*>(handle));
  }

  const void* operand() {
    const uint8_t kind = byte() % 8;
    return kind < 5 ? static_cast<const void*>(pick<ongrad_output>()) : kind < 7 ? pick<ongrad_tensor>() : any_handle();
  }

  /// No text has a slash or a backslash, so a path stays in the scratch folder.
  const char* text() {
    const uint8_t choice = byte();
    if (choice == 255) return nullptr;
    if (choice < 224) return kWords[choice % kWords.size()].c_str();
    std::string& own = texts_.emplace_back();
    for (char letter = 0; (letter = static_cast<char>(byte())) != 0;)
      own += letter == '/' || letter == '\\' ? '_' : letter;
    return own.c_str();
  }

  template <class T, class Make>
  const T* list(const Make& item) {
    count_ = byte() % 5;
    const auto items = std::make_shared<std::vector<T>>(count_);
    std::ranges::generate(*items, item);
    memory_.push_back(items);
    return items->data();
  }

  template <class T>
  T argument(std::type_identity<T>) {
    using Pointee = std::remove_const_t<std::remove_pointer_t<T>>;
    if constexpr (std::is_arithmetic_v<T>) {
      return static_cast<T>(count_ >= 0 ? std::exchange(count_, -1) : number());
    } else if constexpr (std::is_same_v<T, const char*>) {
      return text();
    } else if constexpr (std::is_same_v<T, const void*>) {
      return operand();
    } else if constexpr (std::is_same_v<T, const void* const*>) {
      return list<const void*>([&] { return operand(); });
    } else if constexpr (std::is_same_v<T, const int64_t*> || std::is_same_v<T, const float*>) {
      return list<Pointee>([&] { return static_cast<Pointee>(number()); });
    } else if constexpr (std::is_same_v<T, ongrad_progress_fn>) {
      return [](void*, int64_t, int64_t step, int64_t, double) -> int32_t { return step > 4 ? 1 : 0; };
    } else if constexpr (std::is_function_v<Pointee> || std::is_void_v<Pointee>) {
      return nullptr;
    } else if constexpr (std::is_arithmetic_v<Pointee> || std::is_pointer_v<Pointee>) {
      return byte() == 255 ? nullptr : static_cast<T>(memory_.emplace_back(std::make_shared<Pointee>()).get());
    } else {
      return pick<Pointee>();
    }
  }

  template <class T>
  void keep(T result) {
    if constexpr (std::is_pointer_v<std::remove_pointer_t<T>>) {
      using Handle = std::remove_const_t<std::remove_pointer_t<std::remove_pointer_t<T>>>;
      if constexpr (std::is_class_v<Handle>) {
        if (kIsGraphPart<Handle>) ongrad_retain(*result);
        if (*result != nullptr) handles_.emplace_back(&kMark<Handle>, *result);
      }
    }
  }

  std::span<const uint8_t> input_;
  std::vector<std::pair<const char*, const void*>> handles_;  // each after the mark of its type
  std::deque<std::string> texts_;
  std::vector<std::shared_ptr<void>> memory_;
  int64_t count_ = -1;  // of the list that the next number is the length of
};

using Action = void (*)(Host&);

template <auto Function>
void call(Host& host) {
  host.call(Function);
}

std::vector<Action> all_actions() {
  // These take raw memory, change the process, or load other code.
  const std::set<std::string_view> left_out{"ongrad_tensor_borrow",   "ongrad_tensor_copy", "ongrad_model_from_bytes",
                                            "ongrad_set_num_threads", "ongrad_set_limits",  "ongrad_distributed_init",
                                            "ongrad_operators"};
  const std::vector<std::pair<std::string_view, Action>> functions{
#define ONGRAD_FUNCTION(name) {#name, call<name>},
#include "functions.inc"
  };
  std::vector<Action> actions;
  for (const auto& [name, action] : functions) {
    if (!left_out.contains(name)) actions.push_back(action);
  }
  actions.insert(actions.end(), 8, [](Host& host) { host.release_one(); });
  actions.insert(actions.end(), 16, [](Host& host) { host.make_tensor(); });
  actions.insert(actions.end(), 48, [](Host& host) { host.add_operation(); });
  return actions;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  constexpr int kMostCalls = 60;
  static const std::vector<Action> actions = all_actions();
  limit_the_library();
  const Scratch scratch;
  Host host({data, size});
  for (int count = 0; count < kMostCalls && host.has_input(); ++count) {
    const size_t high = host.byte();  // There are more actions than one byte can choose.
    actions[(256 * high + host.byte()) % actions.size()](host);
  }
  return 0;
}
