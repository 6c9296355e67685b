#include "generator/goals/constants.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "support/vectors.hpp"

namespace joulegate::generator {
namespace {

using bytecode::Op;
using bytecode::Tag;

constexpr std::size_t longest_text = 400;

bool takes_pattern(const bytecode::MemberRef& callee) {
  if (callee.owner == "java/util/regex/Pattern") return callee.name == "compile" || callee.name == "matches";
  return callee.owner == "java/lang/String" && (callee.name == "matches" || callee.name == "split" ||
                                                callee.name == "replaceAll" || callee.name == "replaceFirst");
}

// Text that only ends up in an exception's message says nothing about inputs.
bool is_in_message(const bytecode::ClassFile& file, const bytecode::Code& code, int index) {
  for (int i = index - 1; i >= 0 && i >= index - 12; --i) {
    const bytecode::Instruction& earlier = code.instructions[i];
    if (earlier.target >= 0 || !earlier.falls_through()) return false;
    if (earlier.op != Op::New) continue;
    const std::string& name = file.pool.class_name(earlier.operand);
    if (name.ends_with("Exception") || name.ends_with("Error")) return true;
  }
  return false;
}

template <typename Item>
void sort_unique(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

void Constants::add(const Constants& other) {
  append(wholes, other.wholes);
  append(reals, other.reals);
  append(texts, other.texts);
  append(patterns, other.patterns);
}

void Constants::add_code(const bytecode::ClassFile& file, const bytecode::Code& code) {
  std::vector<std::u16string> recent;  // since the last call
  for (int i = 0; i < static_cast<int>(code.instructions.size()); ++i) {
    const bytecode::Instruction& instruction = code.instructions[i];
    if (const auto value = bytecode::int_constant(instruction, file.pool)) wholes.push_back(*value);
    for (const bytecode::SwitchCase& option : instruction.cases) {
      if (option.target != instruction.target) wholes.push_back(option.key);
    }
    if (instruction.is_call()) {
      if (!recent.empty() && takes_pattern(file.pool.member(instruction.operand)))
        patterns.push_back(recent[0]);
      recent.clear();
    }
    if (instruction.op != Op::Ldc && instruction.op != Op::Ldc2W) continue;
    const bytecode::Constant& constant = file.pool.at(instruction.operand);
    if (constant.tag == Tag::Long) wholes.push_back(static_cast<std::int64_t>(constant.bits));
    if (constant.tag == Tag::Double) reals.push_back(std::bit_cast<double>(constant.bits));
    if (constant.tag == Tag::Float)
      reals.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(constant.bits)));
    if (constant.tag != Tag::String || is_in_message(file, code, i)) continue;
    recent.push_back(bytecode::decode_modified_utf8(file.pool.string(instruction.operand)));
    if (recent.back().size() <= longest_text) texts.push_back(recent.back());
  }
}

void Constants::add_class(const bytecode::ClassFile& file) {
  for (const bytecode::Member& method : file.methods) {
    try {
      if (const auto code = bytecode::read_code(file, method)) add_code(file, *code);
    } catch (const bytecode::FormatError&) {
      continue;
    }
  }
}

void Constants::remove_repeats() {
  std::erase_if(reals, [](double value) { return std::isnan(value); });
  sort_unique(wholes);
  sort_unique(reals);
  sort_unique(texts);
  sort_unique(patterns);
}

}  // namespace joulegate::generator
