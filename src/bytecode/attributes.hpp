// The standard attributes other than Code. Each function throws FormatError on a broken one.
#pragma once

#include <optional>

#include "bytecode/class_file.hpp"
#include "bytecode/instruction.hpp"

namespace joulegate::bytecode {

struct InnerClass {
  std::string name;
  std::string outer;        // empty for a local or anonymous class
  std::string simple_name;  // empty for an anonymous class
  std::uint16_t flags = 0;  // as in the source
};

struct BootstrapMethod {
  std::uint16_t handle = 0;  // pool indexes
  std::vector<std::uint16_t> arguments;
};

// Every nested class that the file mentions, its own or not.
std::vector<InnerClass> inner_classes(const ClassFile& file);
// The file's own entry among them, if it is nested.
std::optional<InnerClass> nesting_of(const ClassFile& file);
// The class that this one is declared in, also for local and anonymous ones; empty at the top level.
std::string enclosing_class(const ClassFile& file);
std::vector<BootstrapMethod> bootstrap_methods(const ClassFile& file);

// The methods that the method references and lambdas of an Invokedynamic name.
std::vector<MemberRef> referenced_methods(const ClassFile& owner, const Instruction& instruction);

// An attribute that is one text, such as "Signature" or "SourceFile"; empty if absent.
std::string text_attribute(const ClassFile& file, const Declaration& declaration, std::string_view name);
// An attribute that lists classes, such as "Exceptions" or "PermittedSubclasses".
std::vector<std::string> class_list(const ClassFile& file, const Declaration& declaration,
                                    std::string_view name);
// The classes of its annotations, also of those that only the class file keeps.
std::vector<std::string> annotations(const ClassFile& file, const Declaration& declaration);

}  // namespace joulegate::bytecode
