#include <algorithm>
#include <map>

#include "base/broadcast.h"
#include "ops/families.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/reductions.h"

namespace ongrad {
namespace {

/// A letter's code. The axes of an ellipsis are ..., -2, -1, so they line up from the right and sort first.
using Labels = std::vector<int>;

struct Term {
  Value value;
  Labels labels;

  int64_t axis_of(int label) const { return std::ranges::find(labels, label) - labels.begin(); }
  bool has(int label) const { return axis_of(label) < std::ssize(labels); }
};

Labels parse_labels(std::string_view text, int64_t ellipsis_rank) {
  Labels labels;
  const size_t dots = text.find("...");
  for (size_t i = 0; i < text.size(); ++i) {
    if (i == dots) {
      for (int64_t label = -ellipsis_rank; label < 0; ++label) labels.push_back(static_cast<int>(label));
      i += 2;
    } else {
      const int lower = text[i] | 0x20;  // std::isalpha would follow the host's locale.
      require(lower >= 'a' && lower <= 'z', "the equation has the term ", in_quotes(text));
      labels.push_back(text[i]);
    }
  }
  return labels;
}

Labels joined(Labels first, const Labels& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Value arranged(const Term& term, const Labels& order) {
  Axes axes;
  for (const int label : order) axes.push_back(term.axis_of(label));
  return transpose(term.value, axes);
}

/// Takes the diagonal wherever a label repeats.
Term without_repeats(Term term) {
  for (int64_t axis = std::ssize(term.labels); axis-- > 0;) {
    const int64_t first = term.axis_of(term.labels[axis]);
    if (first == axis) continue;
    const Value x = term.value;
    require(x.dim(first) == x.dim(axis), "a label repeats on axes of different sizes in ", x.type());
    Shape shape = x.shape();
    shape[axis] = 1;
    term.value = squeeze(
        take_along(x, broadcast_to(iota_along(x.program(), x.dim(first), first, x.rank()), shape), axis), {axis});
    term.labels.erase(term.labels.begin() + axis);
  }
  return term;
}

Term summed_to(const Term& term, const Labels& needed) {
  Axes axes;
  Labels kept;
  for (const int label : term.labels)
    std::ranges::count(needed, label) > 0 ? kept.push_back(label) : axes.push_back(term.axis_of(label));
  return {squeeze(reduce_sum(term.value, axes), axes), kept};
}

/// One batched matrix product.
Term contract(Term a, Term b, const Labels& needed) {
  a = summed_to(a, joined(needed, b.labels));
  b = summed_to(b, joined(needed, a.labels));
  Labels batch;
  Labels inner;
  Labels rows;
  Labels columns;
  for (const int label : a.labels)
    (!b.has(label) ? rows : std::ranges::count(needed, label) > 0 ? batch : inner).push_back(label);
  std::ranges::copy_if(b.labels, std::back_inserter(columns), [&](int label) { return !a.has(label); });
  const Value left = arranged(a, joined(joined(batch, rows), inner));
  const Value right = arranged(b, joined(joined(batch, inner), columns));
  const auto as_matrices = [&](Value x, int64_t count) {
    const int64_t middle = std::ssize(batch) + count;
    return reshape(x,
                   {x.extent(0, std::ssize(batch)), x.extent(std::ssize(batch), middle), x.extent(middle, x.rank())});
  };
  Shape shape(left.shape().begin(), left.shape().end() - std::ssize(inner));
  shape.insert(shape.end(), right.shape().end() - std::ssize(columns), right.shape().end());
  return {reshape(matmul(as_matrices(left, std::ssize(rows)), as_matrices(right, std::ssize(inner))), shape),
          joined(joined(batch, rows), columns)};
}

/// With each label at its full size.
std::vector<Term> terms_of(const Node& node, std::string_view text) {
  require(std::ranges::count(text, ',') + 1 == std::ssize(node.inputs()),
          "the equation does not have a term for each of the ", node.inputs().size(), " inputs");
  std::vector<Term> terms;
  std::map<int, Shape> sizes;
  for (const Value input : node.inputs()) {
    const std::string_view own = text.substr(0, text.find(','));
    text.remove_prefix(std::min(own.size() + 1, text.size()));
    const Term term{input, parse_labels(own, input.rank() - (std::ssize(own) - 3))};
    require(std::ssize(term.labels) == input.rank(), "the term ", in_quotes(own), " does not suit ", input.type());
    terms.push_back(without_repeats(term));
    for (const int label : term.labels) sizes[label] = broadcast_shapes(sizes[label], {input.dim(term.axis_of(label))});
  }
  for (Term& term : terms) {
    Shape shape;
    for (const int label : term.labels) shape.push_back(sizes[label][0]);
    term.value = broadcast_to(term.value, shape);
  }
  return terms;
}

Value lower_einsum(Node& node) {
  node.need_shapes();
  std::string equation = node.get<std::string>("equation");
  std::erase(equation, ' ');
  const size_t arrow = equation.find("->");
  const std::string sources = equation.substr(0, arrow);
  const std::vector<Term> terms = terms_of(node, sources);
  Labels all;
  for (const Term& term : terms) all = joined(all, term.labels);
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  Labels result = all;
  std::erase_if(result, [&](int label) { return std::ranges::count(sources, label) > 1; });
  if (arrow != std::string::npos)
    result = parse_labels(std::string_view(equation).substr(arrow + 2), all.empty() ? 0 : -all[0]);
  for (const int label : result) {
    require(std::ranges::count(result, label) == 1 && std::ranges::count(all, label) == 1, "the result of ",
            in_quotes(equation), " has a label twice, or one that no input has");
  }
  Term product = terms[0];
  for (size_t next = 1; next < terms.size(); ++next) {
    Labels needed = result;
    for (size_t later = next + 1; later < terms.size(); ++later) needed = joined(needed, terms[later].labels);
    product = contract(product, terms[next], needed);
  }
  return arranged(summed_to(product, result), result);
}

}  // namespace

void add_einsum(Registry& ops) {
  ops.add("Einsum", "Sums of products, by an equation such as ij,jk->ik.")
      .since(12)
      .variadic_input("Inputs", kNumbers)
      .output("Output", kNumbers)
      .required_attribute("equation", AttributeType::kString)
      .lower(lower_einsum);
}

}  // namespace ongrad
