// What a piece of code may do on any of its paths, with all that it calls. A run shows only the path of one
// environment.
#pragma once

#include <functional>
#include <set>

#include "bytecode/stack.hpp"
#include "generator/goals/guards.hpp"

namespace joulegate::generator {

struct Consequences {
  Reach reach = Reach::None;
  std::set<std::string> static_fields;  // that it may set, or whose objects it may change; as field_key()
  bool may_read_environment = false;    // by a call, or from a static field
  bool is_plain_function =
      true;  // it throws nothing, sets no field, and calls only static and private methods
};

// "a/b/Foo.name", by the class that declares the field. Empty for the JDK's fields and for loggers.
std::string field_key(bytecode::ClassPath& classes, const bytecode::MemberRef& field);

// Whether the object that instruction `index` takes from a field may be changed through it.
bool may_change_object(bytecode::ClassPath& classes, const bytecode::ClassFile& owner,
                       const bytecode::Code& code, const bytecode::OperandStack& stack, int index);

struct Excerpt {
  const bytecode::ClassFile& owner;
  const bytecode::Code& code;
  bytecode::Range range;
};

// Code that calls more than `most_methods` is taken to do the worst. Of the classes that it uses, those for
// which `may_initialize` holds add the reach of their static initializers.
Consequences consequences_of(bytecode::ClassPath& classes, const Excerpt& excerpt, std::size_t most_methods,
                             const std::function<bool(const std::string&)>& may_initialize = {});

}  // namespace joulegate::generator
