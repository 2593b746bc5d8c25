// Building If, Loop and Scan. The host builds each block in the main graph, between two calls, so no callback crosses
// the C ABI. Each block is then copied into a subgraph, and what stays behind is never run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "building/subgraphs.h"

namespace ongrad {

/// All calls run inside Builder::transact. The C header lists the kinds, with their inputs and their blocks.
class ControlFlow {
 public:
  ControlFlow(const Scope& scope, const std::string& kind, const std::vector<Argument>& inputs, size_t state_count);

  /// Those of the block that is being built.
  const Outputs& arguments() const { return arguments_; }
  /// After the last block, it gives the outputs.
  std::optional<Outputs> end_block(const std::vector<Argument>& results);

 private:
  enum class Kind { kCond, kWhileLoop, kScan };

  Output argument_like(DeclaredType type) const;
  int next_id() const;
  Output condition_in(const std::vector<Argument>& results) const;
  /// The first results must be like the states.
  Outputs carried(const std::vector<Argument>& results) const;
  Operation node(std::string_view type) const;
  Outputs add(Operation operation) const;
  std::optional<Outputs> end_branch(const std::vector<Argument>& results);
  std::optional<Outputs> end_loop_block(const std::vector<Argument>& results);
  Outputs end_scan(const std::vector<Argument>& results) const;

  Kind kind_;
  Scope outer_, inner_;
  Outputs inputs_;
  size_t state_count_;
  size_t blocks_done_ = 0;
  bool has_ended_ = false;
  Outputs arguments_;
  Block block_;                          // the body; of a cond, only where its branches begin
  std::vector<Argument> first_results_;  // of a cond
  Output first_condition_;
};

}  // namespace ongrad
