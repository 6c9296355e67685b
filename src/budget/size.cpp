#include "budget/size.hpp"

#include <algorithm>
#include <set>

#include "bytecode/control_flow.hpp"
#include "generator/goals/compiler_made.hpp"
#include "generator/goals/scope.hpp"

namespace joulegate::budget {
namespace {

int decisions_in(const bytecode::Instruction& instruction) {
  if (instruction.is_conditional()) return 1;
  return static_cast<int>(std::ranges::count_if(instruction.cases, [&](const bytecode::SwitchCase& label) {
    return label.target != instruction.target;
  }));
}

int catches_in(const bytecode::Code& code, const std::vector<bool>& is_made) {
  std::set<int> targets;
  for (const bytecode::Handler& handler : code.handlers) {
    if (handler.catch_type != 0 && !is_made[handler.target]) targets.insert(handler.target);
  }
  return static_cast<int>(targets.size());
}

}  // namespace

void add_size(const bytecode::ClassFile& file, const std::vector<MethodChange>& changes,
              const std::vector<int>& covered_lines, BudgetShare& share) {
  for (const bytecode::Member& method : file.methods) {
    const auto code = bytecode::is_compiler_made(file, method) ? std::nullopt : read_code(file, method);
    if (!code) continue;
    const std::vector<bool> is_made = generator::find_compiler_made(file, *code).instructions;
    const bool is_changed = changes.empty() || generator::is_among(changes, file, method);
    share.complexity += (method.name.starts_with("lambda$") ? 0 : 1) + catches_in(*code, is_made);
    for (std::size_t i = 0; i < code->instructions.size(); ++i) {
      const bytecode::Instruction& instruction = code->instructions[i];
      if (is_made[i] || (!instruction.is_conditional() && !instruction.is_switch())) continue;
      const int ways = instruction.is_switch() ? static_cast<int>(instruction.targets().size()) : 2;
      share.complexity += decisions_in(instruction);
      share.branches += ways;
      if (is_changed && !std::ranges::binary_search(covered_lines, instruction.line))
        share.open_branches += ways;
    }
  }
}

double mean_complexity(const std::vector<const bytecode::ClassFile*>& files) {
  BudgetShare share;
  int methods = 0;
  for (const bytecode::ClassFile* file : files) {
    add_size(*file, {}, {}, share);
    for (const bytecode::Member& method : file->methods) {
      if (!bytecode::is_compiler_made(*file, method) && !method.name.starts_with("lambda$") &&
          read_code(*file, method))
        ++methods;
    }
  }
  return methods == 0 ? 0 : static_cast<double>(share.complexity) / methods;
}

}  // namespace joulegate::budget
