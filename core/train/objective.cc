#include "train/objective.h"

#include <algorithm>
#include <deque>

#include "base/error.h"
#include "base/options.h"
#include "losses/final_activation.h"
#include "losses/next_token.h"
#include "onnx/ports.h"
#include "primitives/elementwise.h"
#include "primitives/narrowing.h"
#include "primitives/reductions.h"
#include "train/padding.h"

namespace ongrad {
namespace {

Outputs outputs_for_loss(const Model& model, const std::optional<std::string>& name) {
  if (!name) return model.float_outputs().empty() ? model.outputs() : model.float_outputs();
  const Output tensor = model.graph().find(*name);
  if (!tensor) {
    fail(ErrorCode::kUnknownName, "the model has no output ", in_quotes(*name), "; its outputs are ",
         quoted_list(model.output_names()));
  }
  return {tensor};
}

/// With a `kind`, it reads the output as class scores, and notes what its nodes prove.
Value first_float(Tracer& tracer, const Outputs& candidates, OutputKind* kind = nullptr) {
  for (const Output candidate : candidates) {
    const FinalActivation activation = kind != nullptr ? final_activation_of(candidate) : FinalActivation();
    for (const auto& [exact, rounded] : activation.bypasses) tracer.give(rounded, tracer.trace({exact}).front());
    if (kind != nullptr) kind->is_bounded = activation.is_bounded;
    const Value value = tracer.trace({candidate}).front();
    if (is_float(value.dtype())) return widened(value);
  }
  fail(ErrorCode::kInvalidArgument, "the loss needs a float output, and ", in_quotes(candidates.front().name()),
       " is not one");
}

Values watched(Tracer& tracer, const Outputs& weights) {
  for (const Output weight : weights) tracer.watch(weight);
  Values values = tracer.trace(weights);
  for (Value& value : values) value = widened(value);
  return values;
}

}  // namespace

/// One trace. Its passes share the weights, and each goes on from the running statistics of the one before.
class Objective::Tracing {
 public:
  Tracing(const Objective& objective, Trace& trace, const BatchLayout& layout, Arguments arguments, TrainingMode mode,
          const Outputs& weights)
      : objective_(objective),
        trace_(trace),
        arguments_(arguments),
        mode_(mode),
        weights_(weights),
        key_(next("the random key")),
        layout_(layout) {}

  Traced with_named_loss() {
    const Value output = first_float(add_pass(), objective_.candidates_, if_scores(objective_.kinds_.output));
    Value target;
    if (objective_.teacher_) {
      target = taught();
    } else if (layout_.has_target_pass) {
      target = first_float(add_pass(), objective_.candidates_);
    } else if (layout_.has_target) {
      target = next("the target");
    }
    if (objective_.loss_.predicts_next_token()) target = labels_of_tokens(target);
    traced_.statistics = tracers_.back().statistics();
    return finish(output, target, layout_.has_sample_weights ? next("the sample weights") : Value(), {});
  }

  Traced with_loss_model(const Outputs& loss_weights) {
    const Model& loss_model = *objective_.loss_model_;
    const std::vector<Source>& sources = objective_.sources_;
    Values inputs(sources.size());
    for (size_t pass = 0; pass < objective_.passes_.size(); ++pass) {
      Tracer& tracer = add_pass();
      for (size_t i = 0; i < sources.size(); ++i) {
        if (sources[i].kind != Source::Kind::kPass || sources[i].pass != pass) continue;
        inputs[i] =
            sources[i].tensor ? tracer.trace({sources[i].tensor}).front() : first_float(tracer, objective_.candidates_);
      }
    }
    Tracer tracer(loss_model.graph(), trace_.program, mode_, next_key());
    tracer.statistics() = tracers_.back().statistics();
    for (size_t i = 0; i < sources.size(); ++i) {
      const Output input = loss_model.inputs()[i];
      const std::string subject = "the loss's " + input.operation->description();
      const Value given = inputs[i] ? inputs[i] : next(subject);
      tracer.give(input, conform(widened(given), input.type(), subject));
    }
    traced_.loss_weights = watched(tracer, loss_weights);
    const Value terms = first_float(tracer, {loss_model.outputs().front()});
    const auto count = std::ranges::find(loss_model.outputs(), "count", &Output::name);
    const Value counted = count != loss_model.outputs().end() ? widened(tracer.trace({*count}).front()) : Value();
    traced_.statistics = tracer.statistics();
    return finish(terms, {}, layout_.has_sample_weights ? next("the sample weights") : Value(), counted);
  }

 private:
  Value next(std::string place) { return add_argument(trace_, arguments_, std::move(place)); }
  OutputKind* if_scores(OutputKind& kind) const {
    return objective_.loss_.reads_scores() && !objective_.loss_.takes_output_as_logits() ? &kind : nullptr;
  }
  Value next_key() const { return tracers_.empty() ? key_ : key_ + static_cast<double>(tracers_.size()); }

  Value labels_of_tokens(Value given) const {
    const Program::Scope scope(trace_.program, "the loss");
    const DecoderInputs& inputs = objective_.model_->decoder_inputs();
    const auto fed = [&](Output input) { return input ? widened(tracers_[0].value_of(input)) : Value(); };
    return token_labels(given, fed(inputs.ids()), fed(inputs.mask()), objective_.loss_.ignored_label());
  }

  Value taught() {
    Tracer tracer(objective_.teacher_->graph(), trace_.program, TrainingMode::inference(), next_key());
    try {
      for (const Output input : objective_.teacher_->inputs())
        tracer.feed(input, tracers_[0].value_of(objective_.model_->graph().find(input.name())));
      for (const Output tensor : replaced_) {
        const Output own = objective_.teacher_->graph().find(tensor.name());
        if (own && own.operation->variable) tracer.feed(own, tracers_[0].value_of(tensor));
      }
      return first_float(tracer, objective_.teacher_candidates_, if_scores(objective_.kinds_.teacher));
    } catch (const Error& error) {
      throw error.within("the teacher");
    }
  }

  Tracer& add_pass() {
    Tracer& tracer = tracers_.emplace_back(objective_.model_->graph(), trace_.program, mode_, next_key());
    const size_t first_argument = trace_.interface.arguments.size();
    const Outputs replaced = objective_.model_->feed(tracer, trace_, arguments_, layout_.passes[tracers_.size() - 1]);
    for (const Output tensor : replaced) {
      require(std::ranges::count(weights_, tensor) == 0, in_quotes(tensor.name()),
              " is a weight that trains, so a batch cannot replace it; freeze it, or leave it out of the batch");
    }
    if (tracers_.size() == 1) {
      replaced_ = replaced;
      const Outputs& inputs = objective_.model_->inputs();
      const Shape first = !inputs.empty() && !is_container(inputs[0]) ? arguments_[first_argument]->shape() : Shape();
      traced_.rows = first.empty() ? 1 : std::max<int64_t>(first.front(), 1);
      traced_.weights = watched(tracer, weights_);
    } else {
      for (const Output weight : weights_) tracer.give(weight, tracers_[0].value_of(weight));
      tracer.statistics() = tracers_[tracers_.size() - 2].statistics();
    }
    return tracer;
  }

  Traced finish(Value output, Value target, Value sample_weights, Value count) {
    const Program::Scope scope(trace_.program, "the loss");
    LossTerms terms = objective_.loss_.terms(output, target, sample_weights, objective_.kinds_);
    if (count) terms.count = sum_to(cast(count, output.dtype()), {});
    traced_.loss = objective_.loss_.total(terms);
    // A loss that is one number already is taken for a mean over the rows.
    const bool is_reduced = !count && objective_.loss_.needs_no_target() && element_count(output.shape()) == 1;
    traced_.count = is_reduced ? trace_.program.scalar(output.dtype(), static_cast<double>(traced_.rows)) : terms.count;
    traced_.metrics = trace_metrics(terms, layout_.metrics);
    if (!objective_.loss_.needs_no_target()) traced_.rows = output.rank() > 0 ? output.dim(0) : 1;
    return std::move(traced_);
  }

  const Objective& objective_;
  Trace& trace_;
  Arguments arguments_;
  TrainingMode mode_;
  const Outputs& weights_;
  Value key_;
  const BatchLayout& layout_;
  std::deque<Tracer> tracers_;
  Outputs replaced_;  // the inputs with a default that the first pass was fed
  Traced traced_{};
};

Values Objective::Traced::results() const {
  Values all{loss, count};
  all.insert(all.end(), metrics.begin(), metrics.end());
  for (const Assignment& update : statistics.updates) all.push_back(update.value);
  return all;
}

Objective::Objective(std::shared_ptr<Model> model, const LossSources& sources, Options& options)
    : model_(std::move(model)),
      loss_model_(sources.loss),
      loss_(options,
            loss_model_       ? "output"
            : sources.teacher ? "mse"
                              : "cross_entropy",
            model_->classes()),
      candidates_(outputs_for_loss(*model_, options.get<std::string>("output"))) {
  require(sources.teacher || !loss_.needs_teacher(), "the loss 'distillation' needs a teacher");
  if (sources.teacher) take_teacher(*sources.teacher, options.get<std::string>("output"));
  if (!loss_model_) return;
  require(loss_.needs_no_target(), "a trainer takes a named loss or a loss model, not both");
  for (const std::string& name : loss_model_->input_names()) sources_.push_back(source_of(name));
  require(!passes_.empty(), "the loss reads nothing of the model: its inputs are ",
          quoted_list(loss_model_->input_names()), "; name one 'output', or after a tensor of the model");
}

std::string_view Objective::reads() const {
  OutputKind kind = kinds_.output;
  kind.is_bounded = final_activation_of(candidates_.front()).is_bounded;
  return loss_.reads(kind);
}

void Objective::take_teacher(const Model& teacher, const std::optional<std::string>& output) {
  require(!loss_.needs_labels() && !loss_.needs_no_target(),
          "this loss cannot compare with a teacher; expected one such as 'distillation' or 'mse'");
  teacher_ = teacher.copy();
  const Strings inputs = model_->input_names();
  for (const std::string& name : teacher_->input_names()) {
    require(std::ranges::count(inputs, name) > 0, "the teacher's input ", in_quotes(name),
            " is not among the model's, ", quoted_list(inputs));
  }
  try {
    teacher_candidates_ = outputs_for_loss(*teacher_, output);
  } catch (const Error& error) {
    throw error.within("the teacher");
  }
}

Objective::Source Objective::source_of(const std::string& name) {
  const auto in_pass = [&](const std::string& pass, const std::string& tensor) -> std::optional<Source> {
    const Output found = model_->graph().find(tensor);
    if (!found && tensor != "output") return std::nullopt;
    if (std::ranges::count(passes_, pass) == 0) passes_.push_back(pass);
    return Source{Source::Kind::kPass, static_cast<size_t>(std::ranges::find(passes_, pass) - passes_.begin()), found};
  };
  if (const std::optional<Source> main = in_pass("", name)) return *main;
  if (name == "target") return {Source::Kind::kTarget};
  if (name == "sample_weights") return {Source::Kind::kSampleWeights};
  const size_t slash = name.find('/');
  const auto other = slash != std::string::npos ? in_pass(name.substr(0, slash), name.substr(slash + 1)) : std::nullopt;
  return other.value_or(Source{Source::Kind::kBatchInput});
}

const NamedTensors& Objective::append_pass(size_t pass, const NamedTensors& feeds, BatchLayout& layout,
                                           std::vector<const Tensor*>& arguments) {
  completed_.resize(layout.passes.size());
  const NamedTensors& all = model_->decoder_inputs().completed(feeds, completed_[pass]);
  model_->append_feeds(all, layout.passes[pass], arguments);
  return all;
}

void Objective::append_target_pass(const Batch& batch, size_t pass, BatchLayout& layout,
                                   std::vector<const Tensor*>& arguments) {
  const bool has_lone_input =
      batch.target_inputs.empty() && batch.target && model_->inputs().size() == 1 && !is_container(model_->inputs()[0]);
  if (has_lone_input) {
    layout.passes[pass] = {};
    return arguments.push_back(&batch.target);
  }
  if (batch.target_inputs.empty() || batch.target)
    fail(ErrorCode::kInvalidArgument, "the loss needs a second set of inputs as its target");
  try {
    append_pass(pass, batch.target_inputs, layout, arguments);
  } catch (const Error& error) {
    throw error.within("the target");
  }
}

void Objective::arrange_for_named_loss(const Batch& batch, BatchLayout& layout, std::vector<const Tensor*>& arguments) {
  layout.passes.resize(layout.has_target_pass ? 2 : 1);
  const NamedTensors& feeds = append_pass(0, batch.inputs, layout, arguments);
  causality_.check(*model_, candidates_.front(), loss_, feeds, batch.target);
  const bool has_target = batch.target || !batch.target_inputs.empty();
  if (teacher_) return require(!has_target, "the teacher gives the target, so a batch can have none");
  require(has_target != loss_.needs_no_target() || loss_.predicts_next_token(),
          has_target ? "the loss takes no target" : "the loss needs a target");
  if (layout.has_target_pass) return append_target_pass(batch, 1, layout, arguments);
  if (batch.target) arguments.push_back(&batch.target);
}

void Objective::arrange_for_loss_model(const Batch& batch, BatchLayout& layout, std::vector<const Tensor*>& arguments) {
  const Strings names = loss_model_->input_names();
  const auto position = [](const Strings& list, const std::string& name) -> size_t {
    return std::ranges::find(list, name) - list.begin();
  };
  std::vector<const Tensor*> others(names.size());
  feeds_.assign(passes_.size() + 1, {});  // The last is for what no pass takes.
  for (const auto& [name, tensor] : batch.inputs) {
    const size_t own = position(names, name);
    const size_t slash = model_->graph().find(name) ? std::string::npos : name.find('/');
    if (own < names.size() && sources_[own].kind == Source::Kind::kBatchInput) {
      others[own] = &tensor;
    } else if (slash != std::string::npos && position(passes_, name.substr(0, slash)) < passes_.size()) {
      feeds_[position(passes_, name.substr(0, slash))].push_back({name.substr(slash + 1), tensor});
    } else {
      feeds_[position(passes_, "")].push_back({name, tensor});
    }
  }
  require(feeds_.back().empty(), "the loss reads nothing that ", quoted_list(names_of(feeds_.back())), " would feed");
  layout.passes.resize(passes_.size());
  bool reads_target = false;
  for (size_t pass = 0; pass < passes_.size(); ++pass) {
    if (passes_[pass] == "target" && feeds_[pass].empty()) {
      append_target_pass(batch, pass, layout, arguments);
      reads_target = true;
      continue;
    }
    try {
      append_pass(pass, feeds_[pass], layout, arguments);
    } catch (const Error& error) {
      throw error.within(passes_[pass].empty() ? "" : "the pass " + in_quotes(passes_[pass]));
    }
  }
  for (size_t i = 0; i < names.size(); ++i) {
    const Source::Kind kind = sources_[i].kind;
    if (kind == Source::Kind::kPass) continue;
    reads_target |= kind == Source::Kind::kTarget;
    const Tensor* given = kind == Source::Kind::kTarget          ? &batch.target
                          : kind == Source::Kind::kSampleWeights ? &batch.sample_weights
                                                                 : others[i];
    require(given != nullptr && *given, "the loss's input ", in_quotes(names[i]),
            " is neither a tensor of the model nor in the batch");
    arguments.push_back(given);
  }
  require(reads_target || (!batch.target && batch.target_inputs.empty()), "the loss takes no target: its inputs are ",
          quoted_list(names));
}

void Objective::arrange(const Batch& given, const Tensor& random_key, MetricSet metrics, BatchLayout& layout,
                        std::vector<const Tensor*>& arguments) {
  const Batch& batch = with_padding_ignored(given, *model_, loss_, unpadded_);
  layout.has_target = bool{batch.target};
  layout.has_target_pass = loss_.compares_two_passes() || !batch.target_inputs.empty();
  layout.has_sample_weights =
      batch.sample_weights && std::ranges::count(sources_, Source::Kind::kSampleWeights, &Source::kind) == 0;
  layout.metrics = metrics;
  arguments.assign({&random_key});
  loss_model_ ? arrange_for_loss_model(batch, layout, arguments) : arrange_for_named_loss(batch, layout, arguments);
  if (layout.has_sample_weights) arguments.push_back(&batch.sample_weights);
}

Objective::Traced Objective::trace(Trace& trace, const BatchLayout& layout, Arguments arguments, TrainingMode mode,
                                   const Outputs& weights, const Outputs& loss_weights) const {
  Tracing tracing(*this, trace, layout, arguments, mode, weights);
  return loss_model_ ? tracing.with_loss_model(loss_weights) : tracing.with_named_loss();
}

}  // namespace ongrad
