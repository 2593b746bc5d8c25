#include "primitives/unseen_rows.h"

#include <limits>

#include "primitives/assembly.h"
#include "primitives/attention.h"
#include "primitives/differentiate.h"
#include "primitives/elementwise.h"
#include "primitives/indexing.h"
#include "primitives/matmul.h"
#include "primitives/normalization.h"
#include "primitives/reductions.h"
#include "primitives/softmax.h"
#include "primitives/views.h"
#include "support.h"

namespace ongrad {
namespace {

constexpr int64_t kTexts = 3, kTokens = 20, kFeatures = 32;

/// Layers on [texts, tokens, features], some of which mix the tokens or cannot take a row of zeros.
class RandomEncoder {
 public:
  RandomEncoder(unsigned seed, Value weights, Value mask) : random_(seed), weights_(weights), mask_(mask) {}

  Value loss_of(Value x) {
    x = linear(x);
    for (int64_t layers = 1 + below(4); layers > 0; --layers) x = linear(layer(x));
    return sum_to(tanh(read_out(x)), {});
  }

 private:
  int64_t below(int64_t bound) { return static_cast<int64_t>(random_() % bound); }
  Value linear(Value x) {
    return matmul(x, entry(weights_, 0, below(4)) / 5, entry(entry(weights_, 0, 0), 0, below(4)));
  }

  Value attention(Value x) {
    const auto heads = [&] { return move_axis(reshape(linear(x), {kTexts, kTokens, 2, kFeatures / 2}), 2, 1); };
    Values inputs{heads(), heads(), heads()};
    Value visible = reshape(less(0, mask_), {kTexts, 1, 1, kTokens});
    if (below(3) == 0)
      visible = logical_and(visible, less_equal(iota(x.program(), kTokens), iota_along(x.program(), kTokens, 0, 2)));
    const double hidden = std::array{-3.0, -3e38, -3e38}[below(3)];
    AttentionSettings settings{0.25, below(2) == 0};
    if (!settings.has_mask) settings.hidden_score = hidden;
    inputs.push_back(
        broadcast_to(settings.has_mask ? select(visible, 0, x.program().scalar(x.dtype(), hidden)) : visible,
                     {kTexts, 2, kTokens, kTokens}));
    return reshape(move_axis(emit(Attention{settings}, inputs), 1, 2), x.shape());
  }

  Value layer(Value x) {
    switch (below(13)) {
      case 0:
        return x + gelu(linear(x));
      case 1:
        return standardize(x, {-1}, 1e-5).y;
      case 2:
        return x / sqrt(reduce_sum(x * x, {-1}));
      case 3:
        return standardize(x, {-1}, 0).y;
      case 4:
        return x - reduce_mean(x, {1});
      case 5:
        return concat({part(x, 1, 3, kTokens - 3), part(x, 1, 0, 3)}, 1);
      case 6:
        return flip(softmax(x, below(3)), below(3));
      case 7:
        return reshape(move_axis(x, 0, 1), x.shape());
      case 8:
        return reshape(swap_last_axes(x), x.shape());
      case 9:
        return gather(x, iota(x.program(), kTokens) / 2, 1);
      default:
        return x + attention(x);
    }
  }

  Value read_out(Value x) {
    const Value column = unsqueeze(mask_, {2});
    switch (below(6)) {
      case 0:
        return entry(x, 1, 0);
      case 1:
        return gather(x, x.program().scalar(DType::kInt64, -1), 1);
      case 2:
        return select(less(0, column), x, 0);
      case 3:
        return picked_logs(log_softmax(x, 2), cast(column * 5 - 1, DType::kInt64), 2).log / 9;
      case 4:
        return x * (column - 0.5);
      default:
        return reduce_mean(x * column, {1});
    }
  }

  std::mt19937 random_;
  Value weights_, mask_;
};

TEST(UnseenRows, SkippingThemChangesNothingOnRandomPrograms) {
  int skipping = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::vector<Tensor> inputs{random_tensor({kTexts, kTokens, kFeatures}, random),
                               random_tensor({4, kFeatures, kFeatures}, random),
                               random_tensor({kTexts, kTokens}, random)};
    Program program;
    Interface interface;
    for (const Tensor& input : inputs) interface.arguments.push_back(program.parameter(input.type()));
    const Values wrt{interface.arguments[0], interface.arguments[1]};
    const Value loss = RandomEncoder(seed, wrt[1], interface.arguments[2]).loss_of(wrt[0]);
    const auto substitutes = skip_unseen_rows({loss}, wrt);
    skipping += substitutes.empty() ? 0 : 1;
    interface.results = gradients({loss}, {program.scalar(loss.dtype(), 1)}, wrt);
    interface.results.push_back(loss);
    const std::unique_ptr<Plan> whole = compile(program, interface);
    interface.substitutes = substitutes;
    const std::unique_ptr<Plan> partial = compile(program, interface);
    // One plan serves padding on the right, on the left, anywhere, and nowhere. A text may be all padding.
    for (int padding = 0; padding < 4; ++padding) {
      for (int64_t text = 0; text < kTexts; ++text) {
        const auto cut = static_cast<int64_t>(random() % kTokens);
        for (int64_t i = 0; i < kTokens; ++i) {
          inputs[2].data<float>()[text * kTokens + i] =
              std::array{i < cut, i >= cut, random() % 2 == 0, true}[padding] ? 1 : 0;
        }
      }
      expect_close(run(*partial, inputs), run(*whole, inputs), 1e-5);
    }
  }
  EXPECT_GT(skipping, 150);
}

TEST(UnseenRows, APaddedTokenIsNeverMultiplied) {
  std::mt19937 random(0);
  const std::vector inputs{random_tensor({40, kFeatures}, random), random_tensor({kFeatures, kFeatures}, random),
                           Tensor::filled({DType::kFloat32, {40, 1}}, 1)};
  inputs[2].data<float>()[7] = 0;
  inputs[0].data<float>()[7 * kFeatures] = std::numeric_limits<float>::quiet_NaN();
  Program program;
  Interface interface;
  for (const Tensor& input : inputs) interface.arguments.push_back(program.parameter(input.type()));
  const Values& in = interface.arguments;
  const Value loss = sum_to(tanh(matmul(in[0], in[1])) * in[2], {});
  interface.substitutes = skip_unseen_rows({loss}, {in[1]});
  interface.results = {loss, sum_to(gradients({loss}, {program.scalar(loss.dtype(), 1)}, {in[1]})[0], {})};
  for (const Tensor& result : run(*compile(program, interface), inputs))
    EXPECT_TRUE(std::isfinite(result.number_at(0)));
}

}  // namespace
}  // namespace ongrad
