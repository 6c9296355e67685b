// What a Java module declares.
#pragma once

#include <set>

#include "bytecode/class_source.hpp"

namespace joulegate::bytecode {

// Packages and services have their internal names: "a/b".
struct ModuleInfo {
  struct Requirement {
    std::string module;
    bool is_transitive = false;
    bool is_static = false;
  };
  struct Export {
    std::string package;
    std::set<std::string> only_to;
  };

  std::string name;
  std::vector<Requirement> requirements;
  std::vector<Export> exports;
  std::set<std::string> uses;
  std::set<std::string> provides;
};

// Those with a module-info. A broken one counts as none.
std::vector<ModuleInfo> modules_in(const ClassSource& source);

// What it would be on the module path, where a plain jar is an automatic module. None for a plain folder.
std::optional<ModuleInfo> module_of(const ClassSource& source);

}  // namespace joulegate::bytecode
