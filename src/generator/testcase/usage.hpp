// What a piece of code asks of other objects, as far as its bytecode and that of its helpers shows.
#pragma once

#include <set>

#include "generator/testcase/operations.hpp"

namespace joulegate::generator {

struct CallSite {
  bytecode::MemberRef callee;
  std::vector<std::string> hints;  // classes that its method casts to or names; first, those right after it
};

struct Usage {
  std::set<std::string_view> names;  // of the methods that it calls and the fields that it uses
  std::vector<CallSite> calls;
  std::vector<std::string> caught;            // exception classes
  std::vector<bytecode::MemberRef> compared;  // static fields that it compares a reference with

  bool calls_into(std::string_view owner, std::string_view method, std::string_view parameters = "") const;
  // Also NOT_FOUND, if it catches an exception called NotFound.
  bool names_constant(std::string_view constant) const;
  // "status" for getStatus(), isStatus(), status() or the field.
  bool reads_property(std::string_view property) const;
};

// Follows calls through the class of the first root, its nested classes and its superclasses, and a few steps
// into other classes of its project.
Usage usage_of(bytecode::ClassPath& classes, const std::vector<DeclaredMember>& roots);

}  // namespace joulegate::generator
