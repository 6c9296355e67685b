// The coverage goals and mutants of one class, and where the probes that observe them go.
#pragma once

#include <unordered_map>

#include "bytecode/class_path.hpp"
#include "bytecode/code.hpp"
#include "generator/goals/constants.hpp"

namespace joulegate::generator {

inline constexpr int slot_capacity = 1 << 16;  // as in Probe.java

enum class OperandKind : std::uint8_t { None, Whole, Floating, Text };

struct Goal {
  enum class Kind : std::uint8_t {
    Branch,
    Progress,  // a method, a handler or a line is reached, or a block ends
    Boundary,  // both sides of < or >= are equal, or a value is just beyond a constant limit
    Direct,    // a branch is taken in a method that the test itself calls
    Guidance,  // helps the search, and needs no test: a branch in a callee, or a string that matches
  };

  Kind kind = Kind::Branch;
  int method = 0;
  int line = 0;
  std::vector<int> slots;        // its distance is the least of theirs
  std::vector<int> controllers;  // the goals that it is control-dependent on
  int previous = -1;             // the nearest progress goal on the way from those
  OperandKind operands = OperandKind::None;
  int operand_slot = 0;

  // Whether coverage tools count it.
  bool is_basic() const { return kind == Kind::Branch || kind == Kind::Progress; }
};

struct Site {
  enum class Kind : std::uint8_t {
    Before,
    After,
    Compare,
    Beside,  // before the constant of a comparison
    Switch,
    EqualTo,
    StartsWith,
    EndsWith,
    Contains,
    LookUp,
    StringCase,
    Arithmetic,
    Negation,
    Increment,
    VoidCall,
    SkippedStep,  // a call such as sorted() or multiply() gives its receiver
    Opposite,     // max for min, and the reverse
    Result,
  };

  Kind kind = Kind::Before;
  int instruction = 0;
  int slot = 0;
  int detail = 0;  // a case's string in the pool, a result's replacement, or the value beside a limit

  bool is_mutant() const { return kind >= Kind::Arithmetic; }
};

// It is switched on by its slot.
struct Mutant {
  int slot = 0;
  std::vector<int> infection;  // the state differs if one of these has distance 0
  int method = 0;
};

struct MethodPlan {
  const bytecode::ClassFile* owner = nullptr;
  const bytecode::Member* member = nullptr;
  bool is_target = false;  // else it is only called by one
  bool is_plain_getter = false;
  int entry_goal = -1;
  std::vector<Site> sites;
  Constants constants;  // its own, and those of the methods that it calls directly

  bool is_predicate() const { return !is_plain_getter && member->descriptor.ends_with(")Z"); }
};

struct Plan {
  std::vector<MethodPlan> methods;
  std::vector<Goal> goals;
  std::vector<Mutant> mutants;
  int slot_count = 0;
  std::vector<std::pair<int, std::int32_t>> switch_keys;  // by slot
  std::unordered_map<const bytecode::Member*, int> method_of;
  Constants own_constants;
  Constants nearby_constants;      // of the classes that it calls
  std::vector<std::string> hints;  // classes that the code casts to, tests for or names
};

// `family` is a top-level class and those nested in it. Throws FormatError.
Plan make_plan(bytecode::ClassPath& classes, const std::vector<const bytecode::ClassFile*>& family);

// The outcomes on which a conditional jump is taken: 1 for less, 2 for equal, 4 for greater.
int jump_mask(bytecode::Op op);
// Whether the jump at `index` tests the result of lcmp, fcmp or dcmp, and so gets their operands.
bool follows_wide_compare(const bytecode::Code& code, int index);

}  // namespace joulegate::generator
