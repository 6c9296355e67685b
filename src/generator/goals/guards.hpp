// Which calls into the JDK a test must not make, cannot repeat, or could pay dearly for. The kernel refuses
// in silence, and a generated test later runs with no sandbox, so attempts are noticed at the call.
#pragma once

#include <string_view>

#include "bytecode/class_path.hpp"

namespace joulegate::generator {

// How far outside the JVM a call may reach.
enum class Reach : std::uint8_t {
  None,
  Reads,    // a file's content, or a host's address
  Changes,  // it writes or deletes a file, uses a socket, or starts or ends a process
};

// A method of Guard.java.
struct Guard {
  static constexpr int each_place = -1;  // as `operands`: it is called with each File and each Path

  std::string_view name;  // empty: none
  std::string_view descriptor = "()V";
  int operands = 0;  // how many of the call's last operands it takes
  Reach reach = Reach::None;
  bool is_source = false;  // the call's result may differ in another environment or at another time

  bool operator==(const Guard&) const = default;
};

inline constexpr Guard forbid_outside_initializer{"forbidOutsideInitializer"};
inline constexpr Guard draw_steered{.name = "drawSteered", .is_source = true};
inline constexpr Guard read_setting{.name = "readSetting", .is_source = true};

// Else it only takes note, or burns fuel.
bool may_refuse(const Guard& guard);

// Whether Chance.java can replace what the call draws.
bool is_steered_draw(const bytecode::MemberRef& callee);

// The guard to call first.
Guard guard_for(const bytecode::MemberRef& callee);
// The same, also where a class of the project inherits the method.
Guard guard_for(bytecode::ClassPath& classes, bytecode::MemberRef callee);

// What takes its place where the operands are not at hand, as at a method reference.
Guard without_operands(const Guard& guard);

}  // namespace joulegate::generator
