// Counting runs of tokens.
#include <algorithm>
#include <map>

#include "base/strings.h"
#include "ops/families.h"
#include "ops/strings.h"
#include "primitives/checks.h"
#include "primitives/host_loop.h"
#include "program/program.h"

namespace ongrad {
namespace {

struct GramCounter {
  std::map<Ints, int64_t> columns;
  int64_t shortest, longest, most_skipped, width;

  void count(std::span<const int64_t> tokens, float* counts) const {
    const int64_t size = std::ssize(tokens);
    std::fill_n(counts, width, 0);
    Ints gram;
    for (int64_t step = 1; step - 1 <= std::min(most_skipped, size); ++step) {
      for (int64_t first = 0; first < size; ++first, gram.clear()) {
        for (int64_t at = first; at < size && std::ssize(gram) < longest; at += step) {
          gram.push_back(tokens[at]);
          const auto found = columns.find(gram);
          if (found != columns.end() && std::ssize(gram) >= shortest && (gram.size() > 1 || step == 1))
            ++counts[found->second];
        }
      }
    }
  }
};

/// The pool has all the runs of one token, then those of two, and so on.
GramCounter counter_of(const Node& node, const Ints& pool) {
  const Shape starts = node.sizes("ngram_counts");
  const Shape columns = node.sizes("ngram_indexes");
  require(!columns.empty() && !pool.empty(), "it needs ngram_indexes and a pool");
  GramCounter counter{{},
                      node.integer("min_gram_length"),
                      node.integer("max_gram_length"),
                      node.integer("max_skip_count"),
                      std::ranges::max(columns) + 1};
  size_t next = 0;
  for (int64_t length = 1; length <= std::ssize(starts); ++length) {
    const int64_t end = length < std::ssize(starts) ? starts[length] : std::ssize(pool);
    for (int64_t at = starts[length - 1]; at + length <= end; at += length) {
      require(end <= std::ssize(pool) && next < columns.size(), "ngram_counts and ngram_indexes do not suit the pool");
      counter.columns[Ints(pool.begin() + at, pool.begin() + at + length)] = columns[next++];
    }
  }
  return counter;
}

Value lower_tf_idf(Node& node) {
  node.need_shapes();
  Value tokens = node.input(0).rank() == 1 ? node.input(0) : node.input_of_rank(0, 2);
  Ints pool = node.ints("pool_int64s", {});
  if (tokens.dtype() == DType::kString) {  // Each word then goes by a number.
    const auto& list = node.list<Strings>("pool_strings");
    const Tensor words = tensor_of_strings({std::ssize(list)}, list);
    pool = concrete(positions_among(words, node.program().constant(words))).to_ints();
    tokens = positions_among(words, tokens);
  }
  tokens = cast(tokens, DType::kInt64);
  const GramCounter counter = counter_of(node, pool);
  TensorType type{DType::kFloat32, tokens.shape()};
  type.shape.back() = counter.width;
  const Value counts =
      host_loop({tokens}, type,
                [counter, rows = tokens.extent(0, tokens.rank() - 1), size = tokens.dim(-1)](const KernelCall& call) {
                  for (int64_t row = 0; row < rows; ++row)
                    counter.count(std::span(call.operand<int64_t>(0) + row * size, size),
                                  call.operand<float>(1) + row * counter.width);
                });
  const size_t mode = node.choice("mode");
  const Value terms = mode == 1 ? minimum(counts, 1) : counts;
  if (mode == 0 || node.find<Floats>("weights") == nullptr) return terms;
  return terms * broadcast_to(node.program().constant(numbers_of(node.get<Floats>("weights"))), type.shape);
}

}  // namespace

void add_text(Registry& ops) {
  ops.add("TfIdfVectorizer", "Counts the listed runs of tokens.")
      .since(9)
      .input("X", {"T", kIndices.allowed | kString.allowed})
      .output("Y", kFloat32)
      .required_attribute("max_gram_length", AttributeType::kInt)
      .required_attribute("max_skip_count", AttributeType::kInt)
      .required_attribute("min_gram_length", AttributeType::kInt)
      .required_attribute("mode", AttributeType::kString)
      .one_of({"TF", "IDF", "TFIDF"})
      .required_attribute("ngram_counts", AttributeType::kInts)
      .required_attribute("ngram_indexes", AttributeType::kInts)
      .optional_attribute("pool_int64s", AttributeType::kInts)
      .optional_attribute("weights", AttributeType::kFloats)
      .optional_attribute("pool_strings", AttributeType::kStrings)
      .lower(lower_tf_idf);
}

}  // namespace ongrad
