#include "generator/goals/validated_class.hpp"

#include <algorithm>

#include "generator/goals/other_platform.hpp"
#include "generator/goals/silent_logging.hpp"
#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {

std::optional<std::string> validated_class(bytecode::ClassPath& classes, std::string_view class_bytes,
                                           bool is_other_platform) {
  constexpr int stack_for_patches = 2;
  is_other_platform = is_other_platform && may_differ_by_platform(class_bytes);
  if (!is_other_platform && !mentions_logging(class_bytes)) return std::nullopt;
  bytecode::ClassFile file = bytecode::read_class(class_bytes);
  is_other_platform &= !only_tunes_itself(file.name);
  bool is_changed = false;
  for (bytecode::Member& method : file.methods) {
    std::optional<bytecode::Code> code = bytecode::read_code(file, method);
    if (!code) continue;
    std::vector<bytecode::Patch> patches;
    for (const bytecode::Instruction& it : code->instructions) {
      patches.push_back(is_other_platform ? patch_for_other_platform(file, method, it) : bytecode::Patch{});
      if (auto silent = silent_call(classes, file, it)) patches.back().replacement = std::move(silent);
    }
    const auto is_empty = [](const bytecode::Patch& it) {
      return it.before.empty() && !it.replacement && it.after.empty();
    };
    if (std::ranges::all_of(patches, is_empty)) continue;
    is_changed = true;
    code->max_stack += stack_for_patches;
    *std::ranges::find(method.attributes, "Code", &bytecode::Attribute::name) =
        bytecode::write_code(*code, file.pool, patches);
  }
  return is_changed ? std::optional(bytecode::write_class(file)) : std::nullopt;
}

}  // namespace joulegate::generator
