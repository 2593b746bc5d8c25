// Makes the SPIR-V of a chain with no compiler, by writing calls of compiled functions into an empty one.
#include <algorithm>
#include <map>
#include <string>

#include "backends/vulkan/driver/shader.h"

namespace ongrad::vulkan {
namespace {

enum Opcode : uint32_t { kOpName = 5, kOpTypeInt = 21, kOpConstant = 43, kOpFunction = 54, kOpFunctionCall = 57 };

constexpr size_t kHeaderWords = 5, kBoundWord = 3;

struct ChainLibrary {
  struct Function {
    uint32_t id, result_type;
  };

  ChainLibrary() {
    std::map<uint32_t, std::string> names;
    for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16) {
      const uint32_t* operands = &words[at] + 1;
      const uint32_t opcode = words[at] & 0xffff;
      if (opcode == kOpName) names[operands[0]] = reinterpret_cast<const char*>(operands + 1);
      if (opcode == kOpTypeInt && operands[1] == 32 && operands[2] == 0) unsigned_type = operands[0];
      if (opcode != kOpFunction) continue;
      const std::string& signature = names[operands[1]];
      const std::string name = signature.substr(0, signature.find('('));
      if (functions.empty()) first_function = at;
      if (name == "chain") body = at + (words[at] >> 16) + 2;  // past its label
      functions[name] = {operands[1], operands[0]};
    }
  }

  std::span<const uint32_t> words = spirv_of("chain");
  std::map<std::string, Function> functions;
  uint32_t unsigned_type = 0;
  size_t first_function = 0, body = 0;
};

}  // namespace

std::vector<uint32_t> spliced_chain(const std::vector<Call>& calls) {
  static const ChainLibrary kLibrary;
  const std::span words = kLibrary.words;
  std::vector<uint32_t> module(words.begin(), words.begin() + kLibrary.first_function);
  const uint32_t first_result = words[kBoundWord];
  auto next_id = static_cast<uint32_t>(first_result + calls.size());
  std::vector<uint32_t> body;
  for (uint32_t i = 0; i < calls.size(); ++i) {
    const auto [id, type] = kLibrary.functions.at(std::string(calls[i].function));
    const auto length = static_cast<uint32_t>(4 + calls[i].arguments.size());
    body.insert(body.end(), {length << 16 | kOpFunctionCall, type, first_result + i, id});
    for (const int argument : calls[i].arguments) {
      if (argument < 0)
        module.insert(module.end(), {4 << 16 | kOpConstant, kLibrary.unsigned_type, next_id, ~uint32_t(argument)});
      body.push_back(argument < 0 ? next_id++ : first_result + argument);
    }
  }
  module[kBoundWord] = next_id;
  module.insert(module.end(), words.begin() + kLibrary.first_function, words.begin() + kLibrary.body);
  module.insert(module.end(), body.begin(), body.end());
  module.insert(module.end(), words.begin() + kLibrary.body, words.end());
  return module;
}

}  // namespace ongrad::vulkan
