#include "quant/blocks.h"

#include <algorithm>
#include <deque>

#include "base/error.h"
#include "ops/families.h"
#include "plan/backend.h"
#include "quant/quantizers.h"
#include "source/values.h"

namespace ongrad::quant {
namespace {

constexpr std::string_view kRoundBlocks = "RoundBlocks";

bool rounds_blocks(const Operation* node) {
  return node->type == kRoundBlocks && node->schema && node->inputs.size() == 1;
}

bool is_plain_product(const Operation& node) {
  return node.domain.empty() &&
         (node.type == "MatMul" || (node.type == "Gemm" && integer_of(node, "transA") == 0 &&
                                    number_of(node, "alpha") == 1 && number_of(node, "beta") == 1));
}

bool is_row_lookup(const Operation& node) { return node.type == "Gather" && integer_of(node, "axis") == 0; }

/// The stored form of a matrix with a row for each output.
struct PackedBlocks {
  Tensor bytes, scales;  // [rows, blocks, bytes of a block] and [rows, blocks]
  Strings names = {};
};

PackedBlocks packed_blocks(const Tensor& weights, int64_t axis, int64_t bits, int64_t block) {
  Program program;
  const BlockLevels found = block_levels(move_axis(program.constant(weights), axis, -1), bits, block);
  const Value codes = found.levels + static_cast<double>(1 << (bits - 1));
  const Value bytes = bits == 8 ? codes : part(codes, 2, 0, block / 2, 2) + part(codes, 2, 1, block / 2, 2) * 16;
  const Interface interface{{}, {cast(bytes, DType::kUInt8), squeeze(found.scales, {2})}, {}, {}};
  std::vector<Tensor> results;
  Workspace workspace;
  compile(program, interface)->run({}, results, workspace);
  return {results[0], results[1]};
}

class BlockConversion {
 public:
  explicit BlockConversion(const Model& model) : survey_(model), editor_(model) {}

  std::shared_ptr<Model> run() && {
    for (const Operation* node : survey_.nodes()) {
      try {
        if (is_plain_product(*node) && rounds_blocks(node->inputs[1].operation)) convert_product(*node);
        if (rounds_blocks(node) && !survey_.is_constant(node->inputs[0])) convert_lookup(*node);
      } catch (const Error& error) {
        throw error.within(node->description());
      }
    }
    editor_.drop_what_is_no_longer_needed();
    require(std::ranges::count(editor_.graph().nodes, kRoundBlocks, &onnx::NodeDraft::type) == 0,
            "something other than a plain MatMul or Gemm reads rounded weights");
    editor_.require_opsets({{std::string(kMicrosoftDomain), 1}});
    editor_.drop_unused_opsets();
    return std::move(editor_).finish();
  }

 private:
  /// Equal matrices, such as an embedding and the output layer that is tied to it, are stored once.
  const PackedBlocks& stored(const Operation& rounding, Output weights, int64_t axis) {
    const int64_t bits = integer_of(rounding, "bits");
    const int64_t block = integer_of(rounding, "block_size");
    const Tensor value = survey_.value_of(weights).readable();
    require((bits == 4 || bits == 8) && block >= 16 && block % 2 == 0 && value.shape().size() == 2,
            "MatMulNBits cannot hold its weights");
    if (!is_finite(value)) fail(ErrorCode::kNotFinite, in_quotes(weights.name()), " is not finite");
    PackedBlocks own = packed_blocks(value, axis, bits, block);
    for (const PackedBlocks& earlier : stored_) {
      if (source::is_same(earlier.scales, own.scales) && source::is_same(earlier.bytes, own.bytes)) return earlier;
    }
    own.names = {editor_.add_weight(text_of(weights.name(), "_Q", bits), DType::kUInt8, own.bytes, onnx::Mark::kNone),
                 editor_.add_weight(weights.name() + "_scales", DType::kFloat32, own.scales, onnx::Mark::kNone)};
    return stored_.emplace_back(std::move(own));
  }

  void replace(const Operation& node, const std::string& type, Strings inputs, const Operation& rounding,
               std::vector<onnx::AttributeDraft> attributes) {
    for (const char* name : {"bits", "block_size"}) attributes.push_back({name, integer_of(rounding, name)});
    onnx::NodeDraft& draft = editor_.node_that_made(node.output().name());
    std::tie(draft.type, draft.domain, draft.inputs, draft.attributes) =
        std::tuple(type, kMicrosoftDomain, std::move(inputs), std::move(attributes));
  }

  void convert_product(const Operation& node) {
    const Operation& rounding = *node.inputs[1].operation;
    const int64_t axis = node.type == "Gemm" ? integer_of(node, "transB") : 0;
    require(integer_of(rounding, "axis") == axis, "its weights are not rounded along their inputs");
    const PackedBlocks& packed = stored(rounding, rounding.inputs[0], axis);
    replace(node, "MatMulNBits", {node.inputs[0].name(), packed.names[0], packed.names[1]}, rounding,
            {{"K", survey_.value_of(rounding.inputs[0]).shape()[axis]}, {"N", packed.bytes.shape()[0]}});
    if (const Output bias = input_of(node, 2))
      editor_.add_node(
          {"Add", {rename_output(editor_, node.output(), "/product"), bias.name()}, {node.output().name()}});
  }

  void convert_lookup(const Operation& rounding) {
    const Operation& lookup = *rounding.inputs[0].operation;
    require(is_row_lookup(lookup) && survey_.is_constant(lookup.inputs[0]), "it rounds no rows of a stored table");
    const PackedBlocks& packed = stored(rounding, lookup.inputs[0], 1);
    const Tensor shape = Tensor::of_ints({packed.bytes.shape()[0], packed.bytes.count() / packed.bytes.shape()[0]});
    const std::string table = editor_.add("Reshape", {packed.names[0], editor_.add_constant("table_shape", shape)});
    replace(rounding, "GatherBlockQuantized", {table, lookup.inputs[1].name(), packed.names[1]}, rounding, {});
    editor_.node_that_made(rounding.output().name()).name = lookup.name;
  }

  Survey survey_;
  Editor editor_;
  std::deque<PackedBlocks> stored_;
};

}  // namespace

bool has_rounded_blocks(const Model& model) {
  bool is_found = false;
  for (const Operation* outer : model.document().operations)
    visit_nested(*outer, [&](const Operation& node) { is_found |= rounds_blocks(&node); });
  return is_found;
}

std::shared_ptr<Model> with_rounded_blocks(const Model& model, const Settings& settings,
                                           const std::set<std::string>& float_layers) {
  const Survey survey(model);
  Editor editor(model);
  const size_t node_count = editor.graph().nodes.size();
  const auto round = [&](const std::string& input, const std::string& result, int64_t axis) {
    editor.add_node({std::string(kRoundBlocks),
                     {input},
                     {result},
                     {{"axis", axis}, {"bits", settings.weight_bits}, {"block_size", settings.block_size}},
                     "",
                     std::string(kOwnDomain)});
  };
  for (const Operation* node : survey.nodes()) {
    const bool is_lookup = is_row_lookup(*node);
    if ((!is_lookup && !is_plain_product(*node)) || float_layers.contains(node->name)) continue;
    const Output weights = node->inputs[is_lookup ? 0 : 1];
    if (!survey.is_data(node->inputs[is_lookup ? 1 : 0]) || !survey.is_constant(weights)) continue;
    if (!survey.holds_weights(weights)) {
      require(is_lookup || !is_half(survey.value_of(weights).dtype()), in_quotes(weights.name()),
              " has half precision; quantize the model's float32 export, or name the layer in float_layers");
      continue;
    }
    const Shape shape = survey.value_of(weights).shape();
    if (shape.size() != 2 || (is_lookup && shape[1] % settings.block_size != 0)) continue;
    if (is_lookup) {  // Rounding only the rows that are read keeps the table's gradient sparse.
      round(rename_output(editor, node->output(), "/float"), node->output().name(), -1);
    } else {
      const std::string rounded = editor.free_name(weights.name() + "/quantized");
      rewire(editor, {node, 1}, rounded);
      round(weights.name(), rounded, node->type == "Gemm" ? integer_of(*node, "transB") : 0);
    }
  }
  require(editor.graph().nodes.size() > node_count,
          "the model has no float32 MatMul, Gemm or embedding with weights to quantize",
          float_layers.empty() ? "" : ", other than its float_layers");
  editor.require_opsets({{std::string(kOwnDomain), 1}});
  return std::move(editor).finish();
}

std::shared_ptr<Model> with_packed_blocks(const Model& prepared) { return BlockConversion(prepared).run(); }

}  // namespace ongrad::quant
