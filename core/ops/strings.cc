// The operators that cut, join, match and convert text.
#include "ops/strings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "base/broadcast.h"
#include "base/pattern.h"
#include "base/strings.h"
#include "base/system.h"
#include "base/utf8.h"
#include "ops/families.h"
#include "primitives/checks.h"
#include "primitives/host_loop.h"
#include "primitives/indexing.h"
#include "primitives/reductions.h"
#include "primitives/searching.h"
#include "program/program.h"

namespace ongrad {
namespace {

constexpr const char* kSpaces = " \t\n\v\f\r";

/// `function(text)` for each element.
template <class T, class Function>
Value from_each_text(Value x, DType dtype, const Function& function) {
  return host_loop({x}, {dtype, x.shape()}, [=, count = element_count(x.shape())](const KernelCall& call) {
    for (int64_t i = 0; i < count; ++i) call.operand<T>(1)[i] = function(*call.operand<const std::string*>(0)[i]);
  });
}

/// The texts that `append(call, position, texts)` adds for each element of the inputs.
Value texts_from(const Values& inputs, const Shape& shape,
                 const std::function<void(const KernelCall&, int64_t, Strings&)>& append) {
  const auto latest = std::make_shared<Tensor>();  // It holds the texts while the rest of the run reads them.
  return host_loop(inputs, {DType::kString, shape},
                   [=, count = element_count(inputs[0].shape()), result = inputs.size()](const KernelCall& call) {
                     Strings texts;
                     for (int64_t i = 0; i < count; ++i) append(call, i, texts);
                     *latest = tensor_of_strings(shape, texts);
                     std::copy_n(latest->data(), latest->byte_size(), call.operand<std::byte>(result));
                   });
}

const std::string& text_at(const KernelCall& call, size_t input, int64_t position) {
  return *call.operand<const std::string*>(input)[position];
}

/// The pieces of each text along a new last axis, padded to the most that any has, and how many each has.
Values padded_pieces(Value x, const std::function<Strings(const std::string&)>& cut, const std::string& padding) {
  const Value counts =
      from_each_text<int64_t>(x, DType::kInt64, [=](const std::string& text) { return std::ssize(cut(text)); });
  const int64_t width = element_count(x.shape()) == 0 ? 0 : concrete(reduce_max(flatten(counts), {0})).to_ints()[0];
  Shape shape = x.shape();
  shape.push_back(width);
  const auto append = [=](const KernelCall& call, int64_t i, Strings& texts) {
    Strings pieces = cut(text_at(call, 0, i));
    pieces.resize(width, padding);
    std::ranges::move(pieces, std::back_inserter(texts));
  };
  return {texts_from({x}, shape, append), counts};
}

Strings words_of(std::string_view text, int64_t most_cuts) {
  Strings words;
  text = text.substr(0, text.find_last_not_of(kSpaces) + 1);
  while (!text.empty()) {
    text.remove_prefix(text.find_first_not_of(kSpaces));
    text.remove_prefix(
        words.emplace_back(text.substr(0, most_cuts-- > 0 ? text.find_first_of(kSpaces) : text.size())).size());
  }
  return words;
}

Values lower_string_split(Node& node) {
  const auto& delimiter = node.list<std::string>("delimiter");
  const int64_t most_cuts = node.integer("maxsplit", -1) < 0 ? INT64_MAX : node.integer("maxsplit");
  const auto cut = [=](const std::string& text) {
    return delimiter.empty() || text.empty() ? words_of(text, most_cuts) : split(text, delimiter, most_cuts);
  };
  return padded_pieces(node.input(0), cut, "");
}

class Tokenizer {
 public:
  explicit Tokenizer(const Operation& node)
      : fewest_letters_(std::max<int64_t>(*find_attribute<int64_t>(node.attributes, "mincharnum"), 1)),
        marks_(*find_attribute<int64_t>(node.attributes, "mark") != 0) {
    const auto* separators = find_attribute<Strings>(node.attributes, "separators");
    const auto* token = find_attribute<std::string>(node.attributes, "tokenexp");
    require(separators != nullptr || token != nullptr, "it needs separators or tokenexp");
    if (separators != nullptr ? *separators == Strings{""} : *token == ".") {
      token_.emplace("(?s).");
    } else if (separators == nullptr) {
      token_.emplace(*token);
    } else {
      for (const std::string& separator : *separators) separators_.emplace_back(separator);
    }
  }

  Strings operator()(const std::string& text) const {
    const std::u32string letters = code_points_of(text);
    Pieces pieces = token_ ? matches_in(letters, *token_) : Pieces{letters};
    for (const Pattern& separator : separators_) pieces = separated(pieces, separator);
    Strings tokens;
    if (marks_) tokens.emplace_back("\x02");
    std::ranges::transform(pieces, std::back_inserter(tokens), utf8_of);
    if (marks_) tokens.emplace_back("\x03");
    return tokens;
  }

 private:
  using Pieces = std::vector<std::u32string_view>;

  Pieces matches_in(std::u32string_view text, const Pattern& token) const {
    Pieces tokens;
    size_t from = 0;
    while (const auto match = token.search(text, from)) {
      const bool is_long_enough = match->end - match->begin >= fewest_letters_;
      if (is_long_enough) tokens.push_back(text.substr(match->begin, match->end - match->begin));
      from = is_long_enough ? match->end : match->begin + 1;
    }
    return tokens;
  }

  Pieces separated(const Pieces& texts, const Pattern& separator) const {
    Pieces pieces;
    for (const std::u32string_view text : texts) {
      for (size_t from = 0; from < text.size();) {
        const auto [begin, end] = separator.search(text, from).value_or(Pattern::Match{text.size(), text.size()});
        if (begin - from >= fewest_letters_) pieces.push_back(text.substr(from, begin - from));
        from = std::max(end, begin + 1);
      }
    }
    return pieces;
  }

  size_t fewest_letters_;
  bool marks_;
  std::optional<Pattern> token_;
  std::vector<Pattern> separators_;
};

std::string with_case(const std::string& text, bool is_upper) {
  std::u32string letters = code_points_of(text);
  for (char32_t& letter : letters) letter = system::with_case(letter, is_upper);
  return utf8_of(letters);
}

Value lower_string_normalizer(Node& node) {
  Value x = node.input(0);
  const size_t action = node.choice("case_change_action");
  if (!node.list<Strings>("stopwords").empty()) {
    require(x.rank() == 1 || (x.rank() == 2 && x.dim(0) == 1), "input X is ", x.type(), "; expected one row");
    const auto folded = [keeps = node.flag("is_case_sensitive")](const std::string& text) {
      return keeps ? text : with_case(text, false);
    };
    std::unordered_set<std::string> stopwords;
    for (const std::string& word : node.list<Strings>("stopwords")) stopwords.insert(folded(word));
    const auto stays = [=](const std::string& text) { return !stopwords.contains(folded(text)); };
    x = gather(x, true_positions(from_each_text<bool>(flatten(x), DType::kBool, stays)), -1);
  }
  if (element_count(x.shape()) == 0) return node.program().constant(tensor_of_strings(Shape(x.rank(), 1), {""}));
  if (action == 0) return x;
  return texts_from({x}, x.shape(), [=](const KernelCall& call, int64_t i, Strings& texts) {
    texts.push_back(with_case(text_at(call, 0, i), action == 2));
  });
}

Value lower_string_concat(Node& node) {
  const Shape shape = broadcast_shapes(node.input(0).shape(), node.input(1).shape());
  return texts_from({broadcast_to(node.input(0), shape), broadcast_to(node.input(1), shape)}, shape,
                    [](const KernelCall& call, int64_t i, Strings& texts) {
                      texts.push_back(text_at(call, 0, i) + text_at(call, 1, i));
                    });
}

Pattern pattern_of(const Operation& node) {
  return Pattern(std::get<std::string>(*attribute_or_default(node, "pattern")));
}

Value lower_full_match(Node& node) {
  return from_each_text<bool>(node.input(0), DType::kBool,
                              [pattern = pattern_of(node.operation())](const std::string& text) {
                                const std::u32string letters = code_points_of(text);
                                const auto match = pattern.search(letters, 0);
                                return match && match->begin == 0 && match->end == letters.size();
                              });
}

/// Nothing unless the text starts with a number, after any spaces.
template <class T>
std::optional<T> number_starting(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  if (text.starts_with('+')) text.remove_prefix(1);
  T number{};
  return std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc() ? std::optional(number)
                                                                                           : std::nullopt;
}

template <class T>
Value parsed(Value x, DType dtype) {
  const auto is_number = [](const std::string& text) { return number_starting<T>(text).has_value(); };
  require_each(from_each_text<bool>(x, DType::kBool, is_number), x, "the text", text_of("is no ", dtype));
  return from_each_text<T>(x, dtype, [](const std::string& text) { return number_starting<T>(text).value_or(0); });
}

std::string printed(double number) {
  if (!std::isfinite(number)) return std::isnan(number) ? "NaN" : number > 0 ? "INF" : "-INF";
  std::array<char, 32> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 8).ptr};
}

}  // namespace

Value positions_among(const Tensor& keys, Value x) {
  require((keys.dtype() == DType::kString) == (x.dtype() == DType::kString) &&
              is_float(keys.dtype()) == is_float(x.dtype()),
          "the input is ", x.dtype(), ", and its keys are ", keys.dtype());
  // Each is then 64 bits that are equal when the elements are.
  const DType dtype = x.dtype() == DType::kString ? DType::kString
                      : is_float(x.dtype())       ? DType::kFloat64
                                                  : DType::kInt64;
  const auto bits_at = [dtype](const void* elements, int64_t i) {
    if (dtype != DType::kFloat64) return static_cast<const uint64_t*>(elements)[i];
    const double number = static_cast<const double*>(elements)[i];
    return std::isnan(number) ? UINT64_MAX : std::bit_cast<uint64_t>(number + 0.0);  // The sum makes -0 into 0.
  };
  const Tensor wide = converted(keys, dtype);
  std::unordered_map<uint64_t, int64_t> positions;
  for (int64_t i = 0, count = wide.count(); i < count; ++i) positions[bits_at(wide.data(), i)] = i;
  // The loop holds the keys, so that their texts keep their addresses.
  return host_loop({cast(x, dtype)}, {DType::kInt64, x.shape()},
                   [=, positions = std::move(positions), count = element_count(x.shape())](const KernelCall& call) {
                     for (int64_t i = 0; i < count; ++i) {
                       const auto found = positions.find(bits_at(call.operands[0], i));
                       call.operand<int64_t>(1)[i] = found != positions.end() ? found->second : wide.count();
                     }
                   });
}

Value cast_with_text(Value x, DType dtype) {
  if ((x.dtype() == DType::kString) == (dtype == DType::kString)) return cast(x, dtype);
  if (dtype == DType::kUInt64) return parsed<uint64_t>(x, dtype);
  if (dtype != DType::kString)
    return cast(is_float(dtype) ? parsed<double>(x, DType::kFloat64) : parsed<int64_t>(x, DType::kInt64), dtype);
  const Value wide = is_float(x.dtype())           ? cast(x, DType::kFloat64)
                     : x.dtype() == DType::kUInt64 ? x
                                                   : cast(x, DType::kInt64);
  return texts_from({wide}, x.shape(), [from = wide.dtype()](const KernelCall& call, int64_t i, Strings& texts) {
    texts.push_back(from == DType::kFloat64 ? printed(call.operand<double>(0)[i])
                    : from == DType::kInt64 ? text_of(call.operand<int64_t>(0)[i])
                                            : text_of(call.operand<uint64_t>(0)[i]));
  });
}

void add_strings(Registry& ops) {
  const auto add = [&](std::string_view name, std::string_view summary, int since, std::string_view domain = "") {
    return ops.add(name, summary, domain).since(since).input("X", kString).only_in_files();
  };
  add("StringConcat", "Each X followed by its Y, broadcasting.", 20)
      .input("Y", kString)
      .output("Z", kString)
      .lower(lower_string_concat);

  add("StringSplit", "The parts of each text between delimiters or spaces, and their number.", 20)
      .output("Y", kString)
      .output("Z", kInt64)
      .optional_attribute("delimiter", AttributeType::kString)
      .optional_attribute("maxsplit", AttributeType::kInt)
      .lower(lower_string_split);

  add("StringNormalizer", "Drops stop words, and changes the case of the rest.", 10)
      .output("Y", kString)
      .attribute("case_change_action", "NONE")
      .one_of({"NONE", "LOWER", "UPPER"})
      .attribute("is_case_sensitive", 0)
      .optional_attribute("locale", AttributeType::kString)
      .optional_attribute("stopwords", AttributeType::kStrings)
      .lower(lower_string_normalizer);

  add("RegexFullMatch", "Whether the pattern matches the whole of each text.", 20)
      .output("Y", kBool)
      .attribute("pattern", "")
      .check_support([](const Operation& node) { pattern_of(node); })
      .lower(lower_full_match);

  add("Tokenizer", "The matches of a pattern in each text, or its parts between separators.", 1, kMicrosoftDomain)
      .output("Y", kString)
      .required_attribute("mark", AttributeType::kInt)
      .required_attribute("mincharnum", AttributeType::kInt)
      .required_attribute("pad_value", AttributeType::kString)
      .optional_attribute("separators", AttributeType::kStrings)
      .optional_attribute("tokenexp", AttributeType::kString)
      .check_support([](const Operation& node) { std::ignore = Tokenizer(node); })
      .lower([](Node& node) {
        return padded_pieces(node.input(0), Tokenizer(node.operation()), node.get<std::string>("pad_value"))[0];
      });
}

}  // namespace ongrad
