#include "generator/goals/plan.hpp"

#include <algorithm>

#include "generator/goals/method_planner.hpp"
#include "generator/testcase/boilerplate.hpp"
#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {
namespace {

using bytecode::ClassFile;
using bytecode::Member;
using bytecode::Op;

constexpr int deepest_callee = 3;
constexpr std::size_t most_callee_goals = 1500;
constexpr std::size_t most_hints = 80;

class Planner {
 public:
  explicit Planner(bytecode::ClassPath& classes) : classes_(classes) {}

  Plan run(const std::vector<const ClassFile*>& family) {
    family_ = family;
    for (const ClassFile* file : family) {
      plan_.own_constants.add_class(*file);
      for (const Member& method : file->methods) {
        if (method.name != "<clinit>" && !is_boilerplate(*file, method)) enqueue(*file, method, 0);
      }
    }
    const std::size_t targets = plan_.methods.size();
    for (std::size_t i = 0; i < targets; ++i) visit(static_cast<int>(i));
    const std::size_t goal_limit = plan_.goals.size() + most_callee_goals;
    for (std::size_t i = targets; i < plan_.methods.size() && plan_.goals.size() < goal_limit; ++i) {
      try {
        visit(static_cast<int>(i));
      } catch (const bytecode::FormatError&) {
        continue;  // the JVM will say so if a test gets there
      }
    }
    share_constants();
    return std::move(plan_);
  }

 private:
  int enqueue(const ClassFile& owner, const Member& member, int depth) {
    const auto [entry, is_new] = plan_.method_of.try_emplace(&member, plan_.methods.size());
    if (is_new) {
      plan_.methods.push_back({.owner = &owner, .member = &member, .is_target = depth == 0});
      depths_.push_back(depth);
      callees_.emplace_back();
    }
    return entry->second;
  }

  void visit(int index) {
    const ClassFile& owner = *plan_.methods[index].owner;
    const auto code = bytecode::read_code(owner, *plan_.methods[index].member);
    if (!code) return;
    plan_.methods[index].is_plain_getter =
        code->instructions.size() == 3 && code->instructions[1].op == Op::Getfield;
    plan_method(plan_, index, *code, classes_);
    plan_.methods[index].constants.add_code(owner, *code);
    if (std::ranges::find(family_, &owner) == family_.end()) note_nearby(owner);
    for (const bytecode::Instruction& instruction : code->instructions) {
      if (depths_[index] <= 1) note_hint(owner, instruction);
      if (depths_[index] == 0) note_keys_of_bound_class(owner, *code, instruction);
      if (!instruction.is_call() || depths_[index] == deepest_callee) continue;
      const bytecode::MemberRef reference = owner.pool.member(instruction.operand);
      const ClassFile* callee = classes_.declaring_class(reference);
      if (callee == nullptr || classes_.is_in_jdk(callee->name) || is_logging(callee->name)) continue;
      const int id =
          enqueue(*callee, *callee->method(reference.name, reference.descriptor), depths_[index] + 1);
      callees_[index].push_back(id);
    }
  }

  void note_nearby(const ClassFile& file) {
    if (std::ranges::find(nearby_, &file) != nearby_.end()) return;
    nearby_.push_back(&file);
    plan_.nearby_constants.add_class(file);
  }

  void note_hint(const ClassFile& owner, const bytecode::Instruction& instruction) {
    const bool names_class =
        instruction.op == Op::Checkcast || instruction.op == Op::Instanceof ||
        (instruction.op == Op::Ldc && owner.pool.at(instruction.operand).tag == bytecode::Tag::Class);
    if (!names_class || plan_.hints.size() >= most_hints) return;
    const std::string& name = owner.pool.class_name(instruction.operand);
    if (std::ranges::find(plan_.hints, name) == plan_.hints.end()) plan_.hints.push_back(name);
  }

  // As in readValue(text, Order.class).
  void note_keys_of_bound_class(const ClassFile& owner, const bytecode::Code& code,
                                const bytecode::Instruction& call) {
    if (&call == code.instructions.data() || !call.is_call() ||
        !is_json_library(owner.pool.member(call.operand).owner))
      return;
    const bytecode::Instruction& argument = *(&call - 1);
    if (argument.op != Op::Ldc || owner.pool.at(argument.operand).tag != bytecode::Tag::Class) return;
    for (const ClassFile* file : classes_.lineage(owner.pool.class_name(argument.operand))) {
      for (const Member& field : file->fields) {
        if (!field.has(bytecode::access::Static) && !classes_.is_in_jdk(file->name))
          plan_.own_constants.keys.push_back(bytecode::decode_modified_utf8(field.name));
      }
    }
  }

  void share_constants() {
    std::vector<Constants> shared(plan_.methods.size());
    for (std::size_t i = 0; i < shared.size(); ++i) {
      shared[i] = plan_.methods[i].constants;
      for (const int callee : callees_[i]) shared[i].add(plan_.methods[callee].constants);
      shared[i].remove_repeats();
    }
    for (std::size_t i = 0; i < shared.size(); ++i) plan_.methods[i].constants = std::move(shared[i]);
    plan_.own_constants.remove_repeats();
    plan_.nearby_constants.remove_repeats();
  }

  bytecode::ClassPath& classes_;
  Plan plan_;
  std::vector<const ClassFile*> family_;
  std::vector<const ClassFile*> nearby_;
  std::vector<int> depths_;                // by method
  std::vector<std::vector<int>> callees_;  // by method
};

}  // namespace

Plan make_plan(bytecode::ClassPath& classes, const std::vector<const ClassFile*>& family) {
  return Planner(classes).run(family);
}

}  // namespace joulegate::generator
