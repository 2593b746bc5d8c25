// A loaded ONNX file, with named inputs, outputs and weights. It runs, records tapes and saves itself.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/ports.h"
#include "graph/tape.h"
#include "model/decoder_inputs.h"
#include "onnx/document.h"
#include "plan/runner.h"
#include "source/weights.h"

namespace ongrad {

struct ForwardOptions {
  std::optional<Strings> outputs;  // by default, the model's
  std::optional<Strings> wrt;      // by default, the weights
  TrainingMode mode = TrainingMode::inference();
  std::optional<uint64_t> seed;      // by default, another for each call
  const Backend* backend = nullptr;  // by default, that of the process's device
  bool is_for_trainer = false;       // which has checked its mode, for the loss too

  static ForwardOptions from_json(std::string_view json);
};

/// A graph with named inputs and outputs. Calls from several threads take turns.
class Model {
 public:
  Model(onnx::Document document, std::vector<StoredTensor> stored);
  /// For a draft that has been recovered. What was a weight in `source`, if the draft is an edit of that, stays one.
  /// What was not, stays not.
  static std::shared_ptr<Model> from_draft(onnx::ModelDraft draft, const Model* source = nullptr);
  static std::shared_ptr<Model> load(const std::string& path);
  static std::shared_ptr<Model> from_bytes(std::string_view bytes, const DataFolder& folder = {});

  const Graph& graph() const { return *document_.graph; }
  const onnx::Document& document() const { return document_; }
  const Outputs& inputs() const { return document_.inputs; }
  const Outputs& outputs() const { return document_.outputs; }
  const std::vector<StoredTensor>& stored_tensors() const { return stored_; }

  const DecoderInputs& decoder_inputs() const { return decoder_inputs_; }

  Strings input_names() const;
  Strings output_names() const;
  Strings weight_names() const;
  /// For the nearest names in an error.
  Strings weight_names_and_paths() const;
  /// The float ones, weights or not.
  Strings initializer_names() const;

  /// Of ONNX's own domain.
  int opset() const;
  /// Each once.
  Outputs tensors_named(const Strings& names) const;
  /// The outputs that a loss or an edit takes by default: the floats, less any that no weight reaches if one does.
  Outputs float_outputs() const;
  /// For a ZipMap, which other runtimes cannot compute with, its matrix.
  Output tensor_or_first_float_output(const std::optional<std::string>& name) const;
  /// In the file's order. A pattern chooses among the weights, by name or by path. An exact name or path may be any
  /// stored float tensor. For a derived tensor, it gives the weight that the tensor follows.
  Outputs stored_matching(const Strings& patterns) const;

  /// A copy of any stored tensor, weight or not.
  Tensor stored_value(const std::string& name) const;
  /// A derived tensor stands alone from then on, unless it had that value already.
  void assign(const std::string& name, const Tensor& value);
  /// Of a stored tensor. It shares the variable's elements, so the caller holds the graph's lock.
  const Tensor& current_value(Output stored) const;

  /// The names along the last axis of an input or an output. None forgets them.
  void set_columns(const std::string& port, const Strings& names);
  /// The position among `names` of each of the port's columns. Each position in turn if those have no names.
  Ints column_order(const std::string& port, const Strings& names) const;
  /// The caller holds the graph's lock for these three.
  void adopt_columns(std::map<std::string, Strings>& columns) { document_.draft.columns.merge(columns); }
  /// For weights that were trained while those BatchNorms were folded or frozen, and that live ones would upset.
  void freeze_untrained_batch_norms();
  bool trains_new_statistics() const { return trains_new_statistics_; }

  /// Inputs that it runs on, for edits to learn its shapes from where made-up ones fail. Copies and edits keep them.
  void set_example(const NamedTensors& feeds);
  /// The caller holds the graph's lock, unless this is a copy that nobody else has.
  const NamedTensors& example() const { return example_; }

  NamedTensors run(const NamedTensors& feeds);
  /// The feeds may also stand in for stored tensors.
  std::shared_ptr<Tape> forward(const NamedTensors& feeds, const ForwardOptions& options);

  /// Reports, as JSON.
  std::string inspect() const;
  std::string signature() const;
  std::string tensors() const;
  std::string metadata() const;
  /// An empty value removes the key.
  void set_metadata(const std::string& key, const std::string& value);
  /// The label of each column of a classifier's scores. None if the file lists no classes.
  Tensor classes() const;

  /// It shares nothing with this model, so an edit can read it while another thread trains this one.
  std::shared_ptr<Model> copy() const;
  std::string to_bytes() const;
  /// Options: "external_data_above".
  void save(const std::string& path, std::string_view options_json) const;

  /// Appends the arguments for the inputs.
  void append_feeds(const NamedTensors& feeds, FeedLayout& layout, std::vector<const Tensor*>& arguments) const {
    ongrad::append_feeds(inputs(), document_.defaults, feeds, layout, arguments);
  }
  /// Gives a trace those arguments. Returns the stored tensors that they replace.
  Outputs feed(Tracer& tracer, Trace& trace, Arguments arguments, const FeedLayout& layout) const {
    return feed_arguments(tracer, trace, arguments, inputs(), document_.defaults, layout);
  }

 private:
  Output stored_named(const std::string& name) const;
  /// The draft, with every derived tensor up to date.
  const onnx::Document& settled_document() const;

  onnx::Document document_;
  std::vector<StoredTensor> stored_;
  DecoderInputs decoder_inputs_;
  NamedTensors example_;
  Runner<FeedLayout, Strings> runner_;
  std::vector<std::shared_ptr<Recorder>> recorders_;
  uint64_t runs_ = 0, tapes_recorded_ = 0;
  bool trains_new_statistics_ = true;
};

/// Whether a derived tensor would have this value anyway, if its original had `original`, by default its present value.
bool would_follow(const Operation& derived_tensor, const Tensor& value, const Tensor& original = {});

}  // namespace ongrad
