// A primitive is a plain struct of parameters, in a header of core/primitives. Its rules are member functions:
//
//   infer(inputs)           its output type, or types; refuses invalid inputs
//   vjp(backward)           its gradient, built from primitives so that it can be differentiated again
//   operator==              lets equal instructions be shared
//   decompose(inputs)       the same outputs from simpler primitives, for a back end that has no kernel for it. It also
//                           gives the gradient where there is no `vjp`.
//   view(input, type)       the output as other strides over the input's memory, if that is possible
//   refuse(status, inputs)  makes it a check: throws the error for the status that its kernel has set
//
// Only `infer` is required. Two flags are rare: `kIsLeaf` is for one that no step computes, and `kIsNeverStatic` for
// one whose result must not be taken for a constant. Kernels, and the layouts that they accept, belong to the back
// ends.
#pragma once

#include <concepts>
#include <optional>
#include <typeinfo>
#include <utility>

#include "base/layout.h"
#include "program/value.h"

namespace ongrad {

/// What the kernel of a check writes, as an output after the primitive's own. It holds all that the error needs, since
/// a back end may run on and overwrite the inputs.
struct CheckStatus {
  int64_t position = -1;  // of the first element that fails, if any does
  uint64_t element = 0;   // its bytes

  bool has_failed() const { return position >= 0; }
};

enum class Form { kLeaf, kView, kOperation };

/// Any primitive, behind one interface.
class Primitive {
 public:
  struct Traits {
    const std::type_info& type;
    Form form;
    bool can_decompose, is_check, is_never_static;
  };

  virtual ~Primitive() = default;

  const std::type_info& type() const { return traits().type; }
  Form form() const { return traits().form; }
  bool can_decompose() const { return traits().can_decompose; }
  bool is_check() const { return traits().is_check; }
  bool is_never_static() const { return traits().is_never_static; }

  virtual bool equals(const Primitive& other) const = 0;
  virtual TensorTypes infer(const Values& inputs) const = 0;
  /// Returns false if there is no rule.
  virtual bool vjp(Backward& backward) const = 0;
  virtual std::optional<Layout> view(const Layout& input, const TensorType& output) const = 0;
  virtual Values decompose(const Values& inputs) const = 0;
  virtual void refuse(const CheckStatus& status, const Values& inputs) const = 0;

  /// The struct inside, if it is a P.
  template <class P>
  const P* as() const {
    return type() == typeid(P) ? static_cast<const P*>(contents()) : nullptr;
  }

 private:
  virtual Traits traits() const = 0;
  virtual const void* contents() const = 0;
};

template <class P>
class PrimitiveOf final : public Primitive {
  static constexpr bool kIsLeaf = requires { P::kIsLeaf; };
  static constexpr bool kIsNeverStatic = requires { P::kIsNeverStatic; };
  static constexpr bool kIsView = requires { &P::view; };
  static constexpr bool kCanDecompose = requires { &P::decompose; };
  static constexpr bool kIsCheck = requires { &P::refuse; };

 public:
  explicit PrimitiveOf(P rules) : rules_(std::move(rules)) {}

  bool equals([[maybe_unused]] const Primitive& other) const override {
    if constexpr (std::equality_comparable<P>) return other.as<P>() != nullptr && *other.as<P>() == rules_;
    return false;
  }

  TensorTypes infer(const Values& inputs) const override { return TensorTypes{rules_.infer(inputs)}; }

  bool vjp([[maybe_unused]] Backward& backward) const override {
    if constexpr (requires { &P::vjp; }) rules_.vjp(backward);
    return requires { &P::vjp; };
  }

  std::optional<Layout> view([[maybe_unused]] const Layout& input,
                             [[maybe_unused]] const TensorType& output) const override {
    if constexpr (kIsView) return rules_.view(input, output);
    return std::nullopt;
  }

  Values decompose([[maybe_unused]] const Values& inputs) const override {
    if constexpr (kCanDecompose) return Values{rules_.decompose(inputs)};
    return {};
  }

  void refuse([[maybe_unused]] const CheckStatus& status, [[maybe_unused]] const Values& inputs) const override {
    if constexpr (kIsCheck) rules_.refuse(status, inputs);
  }

 private:
  Traits traits() const override {
    return {typeid(P),
            kIsLeaf   ? Form::kLeaf
            : kIsView ? Form::kView
                      : Form::kOperation,
            kCanDecompose, kIsCheck, kIsNeverStatic};
  }
  const void* contents() const override { return &rules_; }

  P rules_;
};

}  // namespace ongrad
