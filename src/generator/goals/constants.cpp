#include "generator/goals/constants.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "generator/testcase/libraries.hpp"
#include "support/vectors.hpp"

namespace joulegate::generator {
namespace {

using bytecode::Op;
using bytecode::Tag;

constexpr std::size_t longest_text = 400;
constexpr std::u16string_view unsigned_token =
    u"eyJhbGciOiJub25lIn0.e30.";  // a JSON Web Token without claims

bool takes_pattern(const bytecode::MemberRef& callee) {
  if (callee.owner == "java/util/regex/Pattern") return callee.name == "compile" || callee.name == "matches";
  return callee.owner == "java/lang/String" && (callee.name == "matches" || callee.name == "split" ||
                                                callee.name == "replaceAll" || callee.name == "replaceFirst");
}

// What a format such as "dd.MM.yyyy HH:mm" can parse.
std::u16string time_in_format(std::u16string text) {
  using Field = std::pair<std::u16string_view, std::u16string_view>;
  for (const auto& [field, value] : std::initializer_list<Field>{{u"XXX", u"+00:00"},
                                                                 {u"Z", u"+0000"},
                                                                 {u"'+0000'", u"Z"},
                                                                 {u"'", u""},
                                                                 {u"yyyy", u"2024"},
                                                                 {u"MM", u"03"},
                                                                 {u"dd", u"15"},
                                                                 {u"HH", u"10"},
                                                                 {u"mm", u"30"},
                                                                 {u"ss", u"00"},
                                                                 {u"SSS", u"000"},
                                                                 {u"z", u"UTC"}}) {
    for (std::size_t at = text.find(field); at != std::u16string::npos;
         at = text.find(field, at + value.size()))
      text.replace(at, field.size(), value);
  }
  return text;
}

void note_use(Constants& constants, const bytecode::MemberRef& callee, const std::u16string& text) {
  if (takes_pattern(callee)) constants.patterns.push_back(text);
  if (callee.name == "split" && text.size() == 1) constants.separators.push_back(text);
  if (callee.name == "split" && text.size() == 2 && text[0] == u'\\' && text[1] < u'A')
    constants.separators.push_back(text.substr(1));
  const bool looks_up = callee.name.starts_with("get") || callee.name.starts_with("has") ||
                        callee.name.starts_with("opt") || callee.name == "path";
  if (looks_up && is_json_library(callee.owner)) constants.keys.push_back(text);
  if (callee.owner.starts_with("org/w3c/dom/"))
    (callee.name.ends_with("Attribute") ? constants.attributes : constants.tags).push_back(text);
}

// Text that only ends up in an exception's message or a log says nothing about inputs.
bool is_in_message(const bytecode::ClassFile& file, const bytecode::Code& code, int index) {
  const bytecode::Instruction& before = code.instructions[std::max(index - 1, 0)];
  if ((before.op == Op::Getstatic || before.op == Op::Getfield) &&
      is_logging(file.pool.member(before.operand).descriptor.substr(1)))
    return true;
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
  append(keys, other.keys);
  append(tags, other.tags);
  append(attributes, other.attributes);
  append(separators, other.separators);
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
      const bytecode::MemberRef callee = file.pool.member(instruction.operand);
      if (!recent.empty()) note_use(*this, callee, recent[0]);
      if (is_token_library(callee.owner)) texts.emplace_back(unsigned_token);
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
    if (recent.back().find(u"yyyy") != std::u16string::npos) texts.push_back(time_in_format(recent.back()));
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
  for (auto* list : {&texts, &patterns, &keys, &tags, &attributes, &separators}) sort_unique(*list);
}

}  // namespace joulegate::generator
