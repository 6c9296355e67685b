// How much there is to test in a class.
#pragma once

#include "bytecode/class_file.hpp"
#include "model/generation.hpp"

namespace joulegate::budget {

// Adds one class file's counts to `share`. Complexity is counted as Lizard does it in source code: one for
// each method, condition, case label and catch. Without `changes`, every method counts as changed.
void add_size(const bytecode::ClassFile& file, const std::vector<MethodChange>& changes,
              const std::vector<int>& covered_lines, BudgetShare& share);

// Over the methods of these classes; 0 if they have none.
double mean_complexity(const std::vector<const bytecode::ClassFile*>& files);

}  // namespace joulegate::budget
