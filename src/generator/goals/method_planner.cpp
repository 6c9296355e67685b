#include "generator/goals/method_planner.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "bytecode/control_flow.hpp"
#include "bytecode/descriptor.hpp"
#include "generator/goals/compiler_made.hpp"
#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {
namespace {

namespace access = bytecode::access;
using bytecode::Edge;
using bytecode::Instruction;
using bytecode::Op;

constexpr int less = 1, equal = 2, greater = 4;

// As Mutate.EMPTY; index 0 is null.
constexpr std::array<std::string_view, 10> empty_results{"",
                                                         "Ljava/lang/String;",
                                                         "Ljava/lang/Integer;",
                                                         "Ljava/lang/Long;",
                                                         "Ljava/lang/Double;",
                                                         "Ljava/lang/Boolean;",
                                                         "Ljava/util/List;",
                                                         "Ljava/util/Set;",
                                                         "Ljava/util/Map;",
                                                         "Ljava/util/Optional;"};

bool may_throw(const Instruction& instruction) {
  const auto opcode = static_cast<int>(instruction.op);
  const bool uses_array = (opcode >= 46 && opcode <= 53) || instruction.is_between(Op::Iastore, Op::Sastore);
  const bool divides = opcode == 108 || opcode == 109 || opcode == 112 || opcode == 113;
  return uses_array || divides ||
         (instruction.is_between(Op::Getfield, Op::Multianewarray) && instruction.op != Op::Athrow &&
          instruction.op != Op::Instanceof && instruction.op != Op::New);
}

std::optional<Site::Kind> guidance_for(const bytecode::MemberRef& callee, bool is_static,
                                       bytecode::ClassPath& classes) {
  const std::string_view name = callee.name;
  const auto parameters = bytecode::parse_descriptor(callee.descriptor).parameters;
  if (is_static) {
    const bool compares =
        has_word(" java/util/Objects java/util/Arrays java/security/MessageDigest ", callee.owner) &&
        has_word(" equals isEqual ", name) && parameters.size() == 2;
    return compares ? std::optional(Site::Kind::EqualTo) : std::nullopt;
  }
  if (parameters.size() != 1 || !parameters[0].starts_with('L')) return std::nullopt;
  if (callee.owner == "java/lang/String") {
    if (name == "startsWith") return Site::Kind::StartsWith;
    if (name == "endsWith") return Site::Kind::EndsWith;
    if (name == "contains" || name == "indexOf" || name == "lastIndexOf") return Site::Kind::Contains;
    if (name == "equalsIgnoreCase" || name == "contentEquals" || name == "compareTo")
      return Site::Kind::EqualTo;
  }
  if (!callee.owner.starts_with("java/")) return std::nullopt;
  if (name == "equals" && callee.owner.starts_with("java/lang/")) return Site::Kind::EqualTo;
  const std::string owner(callee.owner);
  const bool asks_map = (name == "get" || name == "containsKey") && classes.inherits(owner, "java/util/Map");
  if (asks_map || (name == "contains" && classes.inherits(owner, "java/util/Collection")))
    return Site::Kind::LookUp;
  return std::nullopt;
}

// It makes a value from its receiver, of the same class.
bool is_step_of_the_jdk(const bytecode::MemberRef& callee) {
  const bool computes = callee.owner.starts_with("java/math/") || callee.owner.starts_with("java/time/") ||
                        callee.owner.starts_with("java/util/stream/") ||
                        has_word(" java/lang/String java/util/Comparator java/util/Optional ", callee.owner);
  const bool is_step = callee.name.starts_with("plus") || callee.name.starts_with("minus") ||
                       has_word(
                           " add subtract multiply divide setScale negate abs filter sorted distinct limit "
                           "skip reversed trim toLowerCase toUpperCase ",
                           callee.name);
  return computes && is_step && callee.descriptor.ends_with(")L" + std::string(callee.owner) + ";");
}

class MethodPlanner {
 public:
  MethodPlanner(Plan& plan, int index, const bytecode::Code& code, bytecode::ClassPath& classes)
      : plan_(plan),
        index_(index),
        method_(plan.methods[index]),
        code_(code),
        classes_(classes),
        flow_(bytecode::control_flow(code)),
        compiler_made_(find_compiler_made(*method_.owner, code)) {}

  void run() {
    const int first_goal = static_cast<int>(plan_.goals.size());
    for (block_ = 0; block_ < static_cast<int>(flow_.blocks.size()); ++block_) {
      const bytecode::Block& block = flow_.blocks[block_];
      const int slots_needed =
          8 * (block.last - block.first + 1) + static_cast<int>(at(block.last).cases.size());
      if (plan_.slot_count + slots_needed + static_cast<int>(compiler_made_.string_cases.size()) >
          slot_capacity)
        break;
      plan_block(block);
    }
    link_goals(first_goal);
  }

 private:
  const Instruction& at(int index) const { return code_.instructions[index]; }

  int add_site(Site::Kind kind, int instruction, int slots, int detail = 0) {
    method_.sites.push_back({kind, instruction, plan_.slot_count, detail});
    return std::exchange(plan_.slot_count, plan_.slot_count + slots);
  }

  int add_goal(Goal::Kind kind, int instruction, std::vector<int> slots,
               OperandKind operands = OperandKind::None, int operand_slot = 0) {
    plan_.goals.push_back({.kind = method_.is_target ? kind : Goal::Kind::Guidance,
                           .method = index_,
                           .line = at(instruction).line,
                           .slots = std::move(slots),
                           .operands = operands,
                           .operand_slot = operand_slot});
    block_of_goal_.push_back(block_);
    return static_cast<int>(plan_.goals.size()) - 1;
  }

  int add_point(Site::Kind kind, int instruction) {
    return add_goal(Goal::Kind::Progress, instruction, {add_site(kind, instruction, 1)});
  }

  void add_branch(int instruction, int target, const std::vector<int>& slots, OperandKind operands,
                  int site) {
    if (compiler_made_.instructions[target] && at(target).op == Op::New) return;
    edge_goals_[{block_, flow_.block_of[target]}] =
        add_goal(Goal::Kind::Branch, instruction, slots, operands, site);
    if (method_.is_target && !method_.member->has(access::Private | access::Synthetic)) {
      add_goal(Goal::Kind::Direct, instruction, slots);
    }
  }

  void add_mutant(int slot, std::vector<int> infection) {
    if (method_.is_target) plan_.mutants.push_back({slot, std::move(infection), index_});
  }

  void plan_block(const bytecode::Block& block) {
    const bool is_handler = std::ranges::any_of(
        code_.handlers, [&](const bytecode::Handler& handler) { return handler.target == block.first; });
    if (block.first == 0) method_.entry_goal = add_point(Site::Kind::Before, 0);
    if (is_handler && method_.is_target && !compiler_made_.instructions[block.first]) {
      add_point(Site::Kind::Before, block.first);
    }
    // A line needs a goal of its own only if an exception may keep a test from getting there.
    bool may_have_thrown = false;
    for (int i = block.first; i <= block.last; ++i) {
      plan_string_cases(i);
      if (compiler_made_.instructions[i]) continue;
      const Instruction& instruction = at(i);
      const bool is_choice = instruction.is_conditional() || instruction.is_switch();
      const bool is_exit = i == block.last && !is_choice && !instruction.falls_through();
      if (may_have_thrown && (is_exit || instruction.line != at(i - 1).line)) {
        add_point(Site::Kind::Before, i);
        may_have_thrown = false;
      }
      may_have_thrown |= method_.is_target && may_throw(instruction);
      if (instruction.is_conditional()) plan_comparison(i);
      if (instruction.is_switch()) plan_switch(i);
      if (instruction.is_call()) plan_guidance(i);
      if (method_.is_target) plan_mutants(i);
      if (may_have_thrown && i == block.last && !is_choice && !is_exit) add_point(Site::Kind::After, i);
    }
  }

  void plan_comparison(int index) {
    const Instruction& jump = at(index);
    if (jump.target == index + 1) return;
    // Which levels are on is the project's choice, not a test's.
    if (index > 0 && at(index - 1).is_call() &&
        is_logging(method_.owner->pool.member(at(index - 1).operand).owner))
      return;
    const int site = add_site(Site::Kind::Compare, index, 3);
    const int mask = jump_mask(jump.op);
    const bool is_real = follows_wide_compare(code_, index) && at(index - 1).op != Op::Lcmp;
    const OperandKind operands = jump.op >= Op::IfAcmpeq ? OperandKind::None
                                 : is_real               ? OperandKind::Floating
                                                         : OperandKind::Whole;
    for (const bool is_taken : {false, true}) {
      std::vector<int> slots;
      for (int outcome = 0; outcome < 3; ++outcome) {
        if (((mask >> outcome & 1) != 0) == is_taken) slots.push_back(site + outcome);
      }
      add_branch(index, is_taken ? jump.target : index + 1, slots, operands, site);
    }
    add_mutant(site, {site, site + 1, site + 2});
    if (mask == equal || mask == (less | greater) || !method_.is_target) return;
    add_goal(Goal::Kind::Boundary, index, {site + 1}, operands, site);
    add_mutant(site + 1, {site + 1});
    plan_beside_limit(index, mask);
  }

  // Only 14 and 15 together tell `> 14` from `> 30`. Small constants are sizes and signs, not limits.
  void plan_beside_limit(int jump, int mask) {
    constexpr std::int64_t smallest_limit = 3, largest_limit = 1'000'000;
    const bool is_long = follows_wide_compare(code_, jump) && at(jump - 1).op == Op::Lcmp;
    const int index = jump - (is_long ? 2 : 1);
    if (index < 0 || (!is_long && !at(jump).is_between(Op::IfIcmpeq, Op::IfIcmple))) return;
    const bytecode::ConstantPool& pool = method_.owner->pool;
    std::int64_t limit = bytecode::int_constant(at(index), pool).value_or(0);
    if (at(index).op == Op::Ldc2W) limit = static_cast<std::int64_t>(pool.at(at(index).operand).bits);
    if (limit < smallest_limit || limit > largest_limit) return;
    const bool equal_goes_with_less = mask == (less | equal) || mask == greater;
    const int slot =
        add_site(Site::Kind::Beside, index, 1, static_cast<int>(limit) + (equal_goes_with_less ? 1 : -1));
    add_goal(Goal::Kind::Boundary, jump, {slot}, OperandKind::Whole, slot);
  }

  void plan_switch(int index) {
    const Instruction& choice = at(index);
    std::map<int, std::vector<int>> slots_by_target;
    int slot = plan_.slot_count;
    for (const bytecode::SwitchCase& option : choice.cases) {
      if (option.target == choice.target) continue;
      plan_.switch_keys.emplace_back(slot, option.key);
      slots_by_target[option.target].push_back(slot++);
    }
    slots_by_target[choice.target].push_back(slot);
    const int keys = slot - plan_.slot_count;
    add_site(Site::Kind::Switch, index, keys + 1, keys);
    for (const auto& [target, slots] : slots_by_target) {
      add_branch(index, target, slots, target == choice.target ? OperandKind::None : OperandKind::Whole,
                 slots[0]);
    }
  }

  void add_text_guidance(Site::Kind kind, int index, int detail = 0) {
    const int slot = add_site(kind, index, 1, detail);
    add_goal(Goal::Kind::Guidance, index, {slot}, OperandKind::Text, slot);
  }

  void plan_string_cases(int index) {
    for (const StringCase& option : compiler_made_.string_cases) {
      if (option.hash_call == index) add_text_guidance(Site::Kind::StringCase, index, option.text);
    }
  }

  void plan_guidance(int index) {
    const bytecode::MemberRef callee = method_.owner->pool.member(at(index).operand);
    if (const auto kind = guidance_for(callee, at(index).op == Op::Invokestatic, classes_))
      add_text_guidance(*kind, index);
  }

  void plan_mutants(int index) {
    const auto add = [&](Site::Kind kind, int detail = 0) {
      const int slot = add_site(kind, index, 1, detail);
      add_mutant(slot, {slot});
    };
    const Instruction& instruction = at(index);
    if (instruction.is_between(Op::Iadd, Op::Drem) || instruction.is_between(Op::Ishl, Op::Lxor)) {
      add(Site::Kind::Arithmetic);
    } else if (instruction.is_between(Op::Ineg, Op::Dneg)) {
      add(Site::Kind::Negation);
    } else if (instruction.op == Op::Iinc) {
      add(Site::Kind::Increment);
    } else if (instruction.is_call()) {
      const bytecode::MemberRef callee = method_.owner->pool.member(instruction.operand);
      if (callee.descriptor.ends_with(")V") && callee.name != "<init>" && !is_logging(callee.owner) &&
          !method_.owner->has(access::Interface)) {
        add(Site::Kind::VoidCall);
      }
      if (!method_.owner->has(access::Interface) && is_step_of_the_jdk(callee)) add(Site::Kind::SkippedStep);
      if (!method_.owner->has(access::Interface) && is_jdk_name(callee.owner) &&
          has_word(" max min ", callee.name))
        add(Site::Kind::Opposite);
    } else if (instruction.is_return() && instruction.op != Op::Return) {
      const std::string_view result = bytecode::parse_descriptor(method_.member->descriptor).result;
      const auto* empty = std::ranges::find(empty_results, result);
      const int detail = empty == empty_results.end() ? 0 : static_cast<int>(empty - empty_results.begin());
      // No test could tell `return false` from a mutant that returns false.
      const bool follows_its_value = index > 0 && flow_.block_of[index - 1] == flow_.block_of[index];
      const int constant =
          follows_its_value ? bytecode::int_constant(at(index - 1), method_.owner->pool).value_or(-1) : -1;
      const bool is_null = follows_its_value && at(index - 1).op == Op::AconstNull && detail == 0;
      if (constant != 0 && !is_null) add(Site::Kind::Result, detail);
      if (result == "Z" && constant != 1) add(Site::Kind::Result, 1);
    }
  }

  // Looks through the edges that are no goals.
  void collect_controllers(int block, std::vector<bool>& seen, std::vector<int>& found) const {
    if (seen[block]) return;
    seen[block] = true;
    for (const Edge& edge : flow_.blocks[block].controllers) {
      if (edge.from >= block) continue;  // a loop's body does not enable its head
      const auto goal = edge_goals_.find(edge);
      if (goal != edge_goals_.end()) {
        found.push_back(goal->second);
      } else {
        collect_controllers(edge.from, seen, found);
      }
    }
    for (const bytecode::Handler& handler : code_.handlers) {
      if (handler.target == flow_.blocks[block].first)
        collect_controllers(flow_.block_of[handler.start], seen, found);
    }
  }

  void link_goals(int first_goal) {
    std::map<std::vector<int>, int> last_point;  // by controllers
    for (std::size_t i = 0; i < block_of_goal_.size(); ++i) {
      const int id = first_goal + static_cast<int>(i);
      Goal& goal = plan_.goals[id];
      if (id == method_.entry_goal) continue;
      std::vector<bool> seen(flow_.blocks.size());
      collect_controllers(block_of_goal_[i], seen, goal.controllers);
      if (goal.controllers.empty()) goal.controllers.push_back(method_.entry_goal);
      if (const auto point = last_point.find(goal.controllers); point != last_point.end())
        goal.previous = point->second;
      if (goal.kind == Goal::Kind::Progress) last_point[goal.controllers] = id;
    }
  }

  Plan& plan_;
  int index_;
  MethodPlan& method_;
  const bytecode::Code& code_;
  bytecode::ClassPath& classes_;
  bytecode::ControlFlow flow_;
  CompilerMade compiler_made_;
  int block_ = 0;
  std::vector<int> block_of_goal_;
  std::map<Edge, int> edge_goals_;
};

}  // namespace

int jump_mask(Op op) {
  constexpr std::array masks{equal, less | greater, less, equal | greater, greater, less | equal};
  if (op >= Op::Ifnull) return masks[op - Op::Ifnull];
  return masks[(op - Op::Ifeq) % 6];
}

bool follows_wide_compare(const bytecode::Code& code, int index) {
  if (index == 0 || !code.instructions[index].is_between(Op::Ifeq, Op::Ifle)) return false;
  const auto jumps_here = [&](const Instruction& other) { return other.target == index; };
  return code.instructions[index - 1].is_between(Op::Lcmp, Op::Dcmpg) &&
         std::ranges::none_of(code.instructions, jumps_here);
}

void plan_method(Plan& plan, int method, const bytecode::Code& code, bytecode::ClassPath& classes) {
  MethodPlanner(plan, method, code, classes).run();
}

}  // namespace joulegate::generator
