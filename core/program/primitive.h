// A primitive is a plain struct of parameters, with its rules side by side as member functions:
//
//   infer(inputs)            its output type, or types; refuses invalid inputs
//   vjp(backward)            its gradient, built from primitives so that it can be differentiated again
//   operator==               lets equal instructions be shared
//
// and one of these three, which says how it runs:
//
//   view(input, type)        the output as other strides over the input's memory, if that is possible
//   decompose(inputs)        the same outputs from simpler primitives
//   kernel(inputs, outputs)  a kernel for these layouts. It gets contiguous inputs unless it `accepts(index, layout)`
//                            others, and writes row-major outputs unless it has an `output_order(inputs)`.
//                            One that checks its data and may throw sets `kCanFail`.
#pragma once

#include <concepts>
#include <optional>
#include <typeinfo>
#include <utility>
#include <vector>

#include "base/layout.h"
#include "kernels/kernel.h"
#include "program/value.h"

namespace ongrad {

class Backward;
using TensorTypes = std::vector<TensorType>;

enum class Form { kLeaf, kView, kComposite, kKernel };

class Primitive {
 public:
  virtual ~Primitive() = default;

  virtual Form form() const = 0;
  virtual bool can_fail() const = 0;
  virtual bool equals(const Primitive& other) const = 0;
  virtual TensorTypes infer(const Values& inputs) const = 0;
  /// Returns false if there is no rule.
  virtual bool vjp(Backward& backward) const = 0;
  virtual std::optional<Layout> view(const Layout& input, const TensorType& output) const = 0;
  virtual Values decompose(const Values& inputs) const = 0;
  virtual bool accepts(size_t index, const Layout& input) const = 0;
  /// Empty for row-major.
  virtual Axes output_order(const Layouts& inputs) const = 0;
  virtual Kernel kernel(const Layouts& inputs, const Layouts& outputs) const = 0;

  /// The struct inside, if it is a P.
  template <class P>
  const P* as() const {
    return static_cast<const P*>(contents(typeid(P)));
  }

 private:
  virtual const void* contents(const std::type_info& type) const = 0;
};

template <class P>
class PrimitiveOf final : public Primitive {
  static constexpr bool kIsView = requires { &P::view; };
  static constexpr bool kIsComposite = requires { &P::decompose; };
  static constexpr bool kHasKernel = requires { &P::kernel; };

 public:
  explicit PrimitiveOf(P rules) : rules_(std::move(rules)) {}

  Form form() const override {
    if constexpr (kIsView) return Form::kView;
    if constexpr (kIsComposite) return Form::kComposite;
    return kHasKernel ? Form::kKernel : Form::kLeaf;
  }

  bool can_fail() const override {
    return requires { P::kCanFail; };
  }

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
    if constexpr (kIsComposite) return Values{rules_.decompose(inputs)};
    return {};
  }

  bool accepts([[maybe_unused]] size_t index, const Layout& input) const override {
    if constexpr (requires { &P::accepts; }) return rules_.accepts(index, input);
    return input.is_contiguous();
  }

  Axes output_order([[maybe_unused]] const Layouts& inputs) const override {
    if constexpr (requires { &P::output_order; }) return rules_.output_order(inputs);
    return {};
  }

  Kernel kernel([[maybe_unused]] const Layouts& inputs, [[maybe_unused]] const Layouts& outputs) const override {
    if constexpr (kHasKernel) return rules_.kernel(inputs, outputs);
    return {};
  }

 private:
  const void* contents(const std::type_info& type) const override { return type == typeid(P) ? &rules_ : nullptr; }

  P rules_;
};

}  // namespace ongrad
