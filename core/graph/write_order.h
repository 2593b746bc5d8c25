// The order of reads and writes of variables in a graph that is built op by op.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "graph/graph.h"
#include "plan/schedule.h"

namespace ongrad {

/// Decides which value of a variable each operation of one run sees.
/// A read sees a write only through a control dependency, its own or that of something it uses.
/// A write must come after the run's other writes to that variable, by dependencies of either kind.
class WriteOrder {
 public:
  /// Call for each operation, after those that it depends on and before it reads or writes.
  void begin(const Operation& operation);

  /// None if it sees the value that the run began with.
  Value visible(const Operation& reader, const VariablePtr& variable) const;
  /// What the operation's own write replaces. Refuses one that is not ordered after the others.
  Value latest(const Operation& writer, const VariablePtr& variable) const;
  void record(const Operation& writer, const VariablePtr& variable, Value value);

  /// Every value that has been written to the variable.
  Values versions(const VariablePtr& variable) const;
  std::vector<Assignment> assignments() const;

 private:
  struct Write {
    const Operation* writer;
    Value value;
  };

  /// How many of each variable's writes are known. Operations that know the same share one map.
  using Counts = std::shared_ptr<std::map<const Variable*, size_t>>;

  struct Knowledge {
    Counts preceding, visible;
  };

  static size_t count_in(const Counts& counts, const VariablePtr& variable);
  static Counts merged(const Counts& a, const Counts& b);

  std::unordered_map<const Operation*, Knowledge> knowledge_;
  std::unordered_map<const Variable*, std::vector<Write>> writes_;
  std::vector<VariablePtr> written_;  // in the order of their first write
};

}  // namespace ongrad
