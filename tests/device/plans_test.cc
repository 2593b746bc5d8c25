// Whole plans, on random programs. A software device runs dispatches one after the other, so it would never show a
// missing barrier. These tests look for one in two ways of their own.
#include <numeric>

#include "../core/random_program.h"
#include "support.h"

namespace ongrad::vulkan {
namespace {

constexpr unsigned kPrograms = 12, kScripts = 400;

/// Calls `change` on the schedule and its script, before the plan is made of them.
class EditingBackend final : public VulkanBackend {
 public:
  using Change = std::function<void(const Schedule&, Script&)>;

  explicit EditingBackend(Change change, DeviceRules rules = {1 << 30, false})
      : VulkanBackend(pooling_device()), change_(std::move(change)), rules_(rules) {}

 private:
  Script script_for(Schedule& schedule, const PlanOptions& options, const DeviceRules&) const override {
    Script script = write_script(schedule, options, rules_);
    change_(schedule, script);
    return script;
  }

  Change change_;
  DeviceRules rules_;
};

/// Calls `visit` on each run of launches that no barrier parts.
void for_each_wave(Script& script, const std::function<void(std::span<Launch>)>& visit) {
  for (auto& action : script.actions) {
    auto* stretch = std::get_if<Stretch>(&action);
    if (stretch == nullptr) continue;
    for (auto first = stretch->launches.begin(); first != stretch->launches.end();) {
      const auto end = std::find_if(first + 1, stretch->launches.end(), std::mem_fn(&Launch::follows_barrier));
      visit({first, end});
      first = end;
    }
  }
}

void reverse_waves(const Schedule&, Script& script) {
  for_each_wave(script, [](std::span<Launch> wave) {
    std::ranges::reverse(wave);
    std::swap(wave.front().follows_barrier, wave.back().follows_barrier);
  });
}

std::vector<Tensor> random_cubes(unsigned seed) {
  std::mt19937 random(seed);
  const int64_t size = seed % 4 == 0 ? 12 : 3 + seed % 5;
  return {random_tensor({size, size, size}, random), random_tensor({size, size, size}, random)};
}

/// From the schedule alone: whether the first step writes a byte that the second uses.
bool writes_into(const Schedule& schedule, const Step& writer, const Step& other) {
  const auto buffers_of = [&](const Step& step, bool has_inputs) {
    std::vector<Buffer> all{{Buffer::Home::kArena, step.needs.scratch_bytes, step.scratch_offset}};
    for (const Location& output : step.outputs) all.push_back(schedule.buffers[output.buffer]);
    for (const Location& input : has_inputs ? step.inputs : std::vector<Location>())
      all.push_back(schedule.buffers[input.buffer]);
    return all;
  };
  for (const Buffer& a : buffers_of(writer, false)) {
    for (const Buffer& b : buffers_of(other, true)) {
      if (a.home != b.home || a.variable != b.variable || a.bytes == 0 || b.bytes == 0) continue;
      const size_t reach_a = a.home == Buffer::Home::kArena ? a.bytes : 1;
      const size_t reach_b = a.home == Buffer::Home::kArena ? b.bytes : 1;
      if (a.position < b.position + reach_b && b.position < a.position + reach_a) return true;
    }
  }
  return false;
}

TEST(Barriers, PartEveryTwoStepsThatShareAWrittenByte) {
  int64_t unparted_pairs = 0;
  const EditingBackend backend([&](const Schedule& schedule, Script& script) {
    std::vector<int64_t> launches(schedule.steps.size());
    for_each_wave(script, [&](std::span<Launch> wave) {
      for (const Launch& launch : wave) ++launches[launch.label];
    });
    for_each_wave(script, [&](std::span<Launch> wave) {
      // One stage of a step need not touch all of its buffers. The next test covers those.
      const auto is_whole = [&](const Launch& launch) {
        return std::ranges::count(wave, launch.label, &Launch::label) == launches[launch.label];
      };
      for (const Launch& a : wave) {
        for (const Launch& b : wave) {
          if (a.label == b.label || !is_whole(a) || !is_whole(b)) continue;
          ++unparted_pairs;
          ASSERT_FALSE(writes_into(schedule, schedule.steps[a.label], schedule.steps[b.label]))
              << a.label << " and " << b.label;
        }
      }
    });
    script.actions = {Downloads()};  // So that no shader is compiled.
  });
  for (unsigned seed = 0; seed < kScripts; ++seed) {
    Program program(backend);
    const std::vector<Tensor> cubes = random_cubes(seed);
    const VariablePtr weight = std::make_shared<Variable>("w", cubes[1]);
    const Value x = program.parameter(cubes[0].type());
    const Values results = random_function(seed)({x, program.read(weight)});
    compile(program, {{x}, results, program.checks(), {{weight, results.back() * 2}}}, {}, backend);
  }
  EXPECT_GT(unparted_pairs, 1000);
}

TEST(Barriers, LeaveNoDispatchesWhoseOrderMatters) {
  const EditingBackend plain([](const Schedule&, Script&) {});
  const EditingBackend reversed(reverse_waves);
  const EditingBackend careless([](const Schedule& schedule, Script& script) {
    int count = 0;
    for_each_wave(script, [&](std::span<Launch> wave) { wave[0].follows_barrier = ++count % 5 != 0; });
    reverse_waves(schedule, script);
  });
  unsigned spoiled = 0;
  for (unsigned seed = 0; seed < kPrograms; ++seed) {
    SCOPED_TRACE(seed);
    const std::vector<Tensor> results = run(random_function(seed), random_cubes(seed), {}, plain);
    expect_close(results, run(random_function(seed), random_cubes(seed)), 1e-4, 1);
    expect_close(run(random_function(seed), random_cubes(seed), {}, reversed), results, 0);
    const std::vector<Tensor> wrong = run(random_function(seed), random_cubes(seed), {}, careless);
    spoiled += std::ranges::equal(wrong, results, {}, floats_of, floats_of) ? 0 : 1;
  }
  EXPECT_GT(spoiled, kPrograms / 2) << "reversing does not show a missing barrier";
}

TEST(Plans, GiveTheSameBitsInAnArenaOfManyBlocksAndWhenTheyRecompute) {
  const VulkanBackend plain(pooling_device());
  int64_t blocks = 0;
  const EditingBackend divided(
      [&](const Schedule&, Script& script) {
        blocks = std::max<int64_t>(blocks, std::ranges::count(script.bases, Base::Kind::kArenaBlock, &Base::kind));
      },
      {1 << 14, false});
  for (unsigned seed = 0; seed < kPrograms; seed += 2) {
    SCOPED_TRACE(seed);
    const std::vector<Tensor> results = run(random_function(seed), random_cubes(seed), {}, plain);
    expect_close(run(random_function(seed), random_cubes(seed), {}, divided), results, 0);
    expect_close(run(random_function(seed), random_cubes(seed), {.recompute = true}, plain), results, 0);
  }
  EXPECT_GT(blocks, 3);
}

TEST(Plans, CutALongStepIntoStretchesOfBoundedWork) {
  constexpr double kMostWork = 1e7;
  int64_t stretches = 0;
  const auto count = [&](const Schedule&, Script& script) {
    for (const auto& action : script.actions) {
      const auto* stretch = std::get_if<Stretch>(&action);
      stretches += stretch != nullptr && stretch->work <= kMostWork ? 1 : 0;
      EXPECT_TRUE(stretch == nullptr || stretch->work <= kMostWork);
    }
  };
  std::mt19937 random(0);
  const std::vector<Tensor> inputs{random_tensor({700, 64}, random), random_tensor({64, 700}, random)};
  const auto product = [](const Values& in) { return Values{tanh(matmul(in[0], in[1]))}; };
  expect_close(run(product, inputs, {}, EditingBackend(count, {1 << 30, false, kMostWork})),
               run(product, inputs, {}, VulkanBackend(pooling_device())), 0);
  EXPECT_GT(stretches, 2 * 700 * 64 * 700 / kMostWork);
}

TEST(Plans, SeeEachWriteOfAVariableWhereverItWasMade) {
  const VulkanBackend first(pooling_device());
  const VulkanBackend second(isolating_device());
  const VariablePtr counter = std::make_shared<Variable>("counter", tensor_of({0, 10}));
  const auto add_one_on = [&](const Backend& backend) {
    Program program(backend);
    run(*compile(program, {{}, {}, {}, {{counter, program.read(counter) + 1}}}, {}, backend), {});
  };
  for (const Backend* backend :
       std::vector<const Backend*>{&first, &first, &default_backend(), &second, &first, &second})
    add_one_on(*backend);
  EXPECT_EQ(floats_of(counter->as_argument()), std::vector<float>({6, 16}));
  counter->write(tensor_of({20, 30}));
  add_one_on(second);
  counter->modify([](const Tensor& value) { value.data<float>()[0] *= 2; });
  add_one_on(second);
  EXPECT_EQ(floats_of(counter->read()), std::vector<float>({43, 32}));
  add_one_on(first);
  counter->write_zeros();
  add_one_on(second);
  EXPECT_EQ(floats_of(counter->read()), std::vector<float>({1, 1}));
}

TEST(Plans, MoveTensorsLargerThanTheStagingBuffer) {
  std::vector<float> numbers(9'000'001);
  std::iota(numbers.begin(), numbers.end(), 0.0F);
  const auto negate_twice = [](const Values& in) { return Values{-(-in[0])}; };
  EXPECT_TRUE(floats_of(run(negate_twice, {tensor_of(numbers)}, {}, VulkanBackend(pooling_device()))[0]) == numbers);
}

}  // namespace
}  // namespace ongrad::vulkan
