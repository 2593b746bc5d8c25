#include "source/record.h"

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/utf8.h"
#include "onnx/fields.h"
#include "onnx/wire.h"

namespace ongrad::source {
namespace {

constexpr std::string_view kSignatureKey = "pkg.torch.export.ExportedProgram.graph_signature";
constexpr std::string_view kFxNodeKey = "pkg.torch.onnx.fx_node";
constexpr std::string_view kScopesKey = "pkg.torch.onnx.name_scopes";
constexpr std::string_view kFoldedFromKey = "pkg.onnxscript.optimizer.folded_from";
// Longer texts are ignored, which keeps the work for each tensor and each node bounded.
constexpr size_t kMostPathBytes = 1024;
constexpr size_t kMostNodeBytes = 16384;

/// The text between the first `open` and the next `close`, or nothing.
std::optional<std::string_view> between(std::string_view text, std::string_view open, std::string_view close) {
  const size_t start = text.find(open);
  const size_t end = start == std::string_view::npos ? start : text.find(close, start + open.size());
  if (end == std::string_view::npos) return std::nullopt;
  return text.substr(start + open.size(), end - start - open.size());
}

bool is_usable_path(std::string_view path) {
  return path.size() <= kMostPathBytes && path.find('\0') == std::string_view::npos && is_utf8(path);
}

/// Python's repr of a list of plain strings. Nothing if it is cut off.
std::optional<Strings> python_strings(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']') || text.size() > kMostNodeBytes) return std::nullopt;
  Strings strings;
  while (const std::optional<std::string_view> item = between(text, "'", "'")) {
    strings.emplace_back(*item);
    text.remove_prefix(item->data() + item->size() + 1 - text.data());
  }
  return strings;
}

FxArgument fx_argument(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  FxArgument argument{std::string(text), {}};
  for (size_t at = text.find('%'); at != std::string_view::npos; at = text.find('%', at + 1))
    argument.references.emplace_back(text.substr(at + 1, text.find_first_of(",)] %", at + 1) - at - 1));
  return argument;
}

/// "%linear : [num_users=1] = call_function[target=torch.ops.aten.linear.default](args = (%x, %w), kwargs = {})"
std::optional<FxNode> parsed_fx_node(std::string_view text) {
  if (!text.starts_with('%') || !text.ends_with("})") || text.size() > kMostNodeBytes) return std::nullopt;
  const auto name = between(text, "%", " ");
  const auto arguments = between(text, "](args = (", "), kwargs = {");
  if (!name || !arguments) return std::nullopt;
  FxNode node{std::string(*name), std::string(between(text, "target=torch.ops.aten.", ".").value_or("")), {}, {}};
  int depth = 0;
  for (size_t start = 0, at = 0; start < arguments->size(); ++at) {
    const char letter = at < arguments->size() ? (*arguments)[at] : ',';
    depth += letter == '(' || letter == '[' ? 1 : letter == ')' || letter == ']' ? -1 : 0;
    if (letter != ',' || (depth > 0 && at < arguments->size())) continue;
    node.arguments.push_back(fx_argument(arguments->substr(start, at - start)));
    start = at + 1;
  }
  return node;
}

}  // namespace

std::optional<double> FxArgument::number() const {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

const FxArgument& FxNode::argument(size_t index) const {
  static const FxArgument kNone{"None", {}};
  return index < arguments.size() ? arguments[index] : kNone;
}

bool FxNode::refers_to(const std::string& reference) const {
  return std::ranges::any_of(
      arguments, [&](const FxArgument& each) { return std::ranges::count(each.references, reference) > 0; });
}

void Record::add_entry(std::string_view placeholder, std::string_view kind, std::string_view path) {
  if ((kind != "PARAMETER" && kind != "BUFFER" && kind != "CONSTANT_TENSOR") || path.empty() || !is_usable_path(path))
    return;
  by_placeholder_.emplace(placeholder, state_.size());
  by_path_.emplace(path, state_.size());
  state_.push_back({std::string(path), kind == "PARAMETER"});
}

/// Each input is a line such as "p_fc_bias: PARAMETER target='fc.bias'". Earlier releases of PyTorch write
/// "InputSpec(kind=<InputKind.PARAMETER: 2>, arg=TensorArgument(name='p_fc_bias'), target='fc.bias', ...".
bool Record::read_signature(std::string_view text) {
  const bool is_repr = text.starts_with("ExportGraphSignature(");
  std::optional<std::string_view> inputs =
      is_repr ? between(text, "input_specs=", "output_specs=") : between(text, "# inputs", "# outputs");
  if (!inputs) return false;
  const std::string_view separator = is_repr ? "InputSpec(" : "\n";
  for (size_t start = 0; start < inputs->size();) {
    const size_t end = std::min(inputs->find(separator, start + 1), inputs->size());
    const std::string_view item = inputs->substr(start, end - start);
    const auto placeholder = is_repr ? between(item, "name='", "'") : between(item, "\n", ":");
    const auto kind = is_repr ? between(item, "InputKind.", ":") : between(item, ": ", " ");
    const auto path = between(item, "target='", "'");
    if (placeholder && kind && path) add_entry(*placeholder, *kind, *path);
    start = end;
  }
  return !state_.empty();
}

std::optional<Record> Record::of(const onnx::ModelDraft& draft) try {
  using onnx::metadata_in;
  Record record;
  if (!record.read_signature(metadata_in(draft.graph.unparsed, onnx::graph_field::kMetadata, kSignatureKey)))
    return std::nullopt;
  onnx::visit_graphs(draft.graph, [&](const onnx::GraphDraft& graph) {
    for (const onnx::NodeDraft& node : graph.nodes) {
      std::optional<FxNode> fx = parsed_fx_node(metadata_in(node.unparsed, onnx::node_field::kMetadata, kFxNodeKey));
      if (!fx || node.outputs.empty()) continue;
      // The scopes are the modules from the root down, and then the FX node's own name.
      const auto scopes = python_strings(metadata_in(node.unparsed, onnx::node_field::kMetadata, kScopesKey));
      if (scopes && scopes->size() >= 2 && is_usable_path(scopes->end()[-2])) fx->module = scopes->end()[-2];
      record.fx_nodes_.emplace(node.outputs[0], *std::move(fx));
    }
  });
  for (const onnx::Field& info : onnx::fields_of(draft.graph.value_infos)) {
    if (auto sources = python_strings(metadata_in(info.bytes(), onnx::value_info_field::kMetadata, kFoldedFromKey)))
      record.folded_from_.emplace(onnx::nested(info.bytes(), onnx::value_info_field::kName), *std::move(sources));
  }
  return record;
} catch (const Error&) {
  return std::nullopt;
}

const StateEntry* Record::entry_at(const std::string& path) const {
  const auto found = by_path_.find(path);
  return found != by_path_.end() ? &state_[found->second] : nullptr;
}

const StateEntry* Record::entry_referred_to(const std::string& placeholder) const {
  const auto found = by_placeholder_.find(placeholder);
  return found != by_placeholder_.end() ? &state_[found->second] : nullptr;
}

const FxNode* Record::fx_node(const onnx::NodeDraft& node) const {
  const auto found = node.outputs.empty() ? fx_nodes_.end() : fx_nodes_.find(node.outputs[0]);
  return found != fx_nodes_.end() ? &found->second : nullptr;
}

const Strings* Record::folded_from(const std::string& tensor) const {
  const auto found = folded_from_.find(tensor);
  return found != folded_from_.end() ? &found->second : nullptr;
}

}  // namespace ongrad::source
