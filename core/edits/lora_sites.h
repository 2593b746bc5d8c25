// Where a model can have LoRA adapters, and what PEFT calls those places.
#pragma once

#include <string>
#include <vector>

#include "model/model.h"

namespace ongrad {

/// An adapted product takes this suffix, and the sum with its adapter takes its old name.
inline constexpr std::string_view kUnadapted = "/without_lora";
/// A fused operator or a convolution reads the sum of its weights and the adapter, which has this suffix.
inline constexpr std::string_view kAdapted = "/with_lora";

/// A product of data and a stored matrix. Filters count as a matrix with a row for each position of their first axis.
struct Site {
  const Operation* node;
  size_t operand;
  Outputs chain;               // from the operand back to the stored tensor
  bool is_transposed = false;  // whether the product takes the transpose of what is stored
  bool is_quantized = false;
  // Of the float product that it is, or stands for.
  Output data = {}, result = {};
  TensorType matrix = {};
  std::string module = {};  // empty if the file does not say

  const std::string& weight() const { return chain.back().name(); }
  /// Whether what is stored is [inputs, outputs].
  bool has_inputs_first() const { return !has_filters() && (operand == 1) != is_transposed; }
  bool has_filters() const { return matrix.shape.size() > 2; }
  int64_t outputs() const { return matrix.shape[has_inputs_first() ? 1 : 0]; }
};

/// An adapter at a site. A file may pack several modules into one product, as it does Q, K and V, or split one module
/// into two. So some rows of the adapter's B go to some of the product's outputs.
struct AdapterUse {
  Site site;
  std::string stem;  // what the names of the adapter's tensors start with
  std::string module;
  int64_t rows = site.outputs();  // of B
  int64_t width = rows, first_row = 0, first_output = 0;
  /// Whether other uses cover the same outputs in smaller parts.
  bool is_fused = false;

  bool is_whole() const { return stem == site.weight(); }
  /// As PEFT has them. For filters, A has the kernel, and B is a convolution of one pixel.
  Shape down_shape(int64_t rank) const;
  Shape up_shape(int64_t rank) const;
};

/// Whether PyTorch's model is known to have the module only inside a qkv_proj or a gate_up_proj.
bool is_fused_in_pytorch(const Model& model, const std::string& module);

bool reads_adapted_weights(const Operation& node);
bool transposes(const Operation& node, size_t operand);

/// The model's branches are flat. These are for every stored matrix but the adapters' own, and then for the
/// weights of a model with no adapters.
std::vector<AdapterUse> all_adapters(const Model& model);
std::vector<AdapterUse> possible_adapters(const Model& model);
/// For one that has them. Where a node reads adapted weights, the site is the node that adds the adapter to those.
std::vector<AdapterUse> present_adapters(const Model& model);

}  // namespace ongrad
