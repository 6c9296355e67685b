// What a module-info lets a module's code see. Builds compile and run tests as part of their module.
#pragma once

#include <set>

#include "bytecode/class_path.hpp"

namespace joulegate::bytecode {

class JavaModule {
 public:
  // Code without a module-info, which sees everything.
  JavaModule() = default;
  // `home` is one of the sources of `classes`, or null. A broken module-info counts as none.
  JavaModule(const ClassPath& classes, const ClassSource* home);

  // Whether its code may name the public classes that `source` has in `package` ("a/b").
  bool sees(const ClassSource* source, std::string_view package) const;
  // Whether it requires that module, itself or through others.
  bool needs(const std::string& module) const { return needed_.contains(module); }

 private:
  std::set<const ClassSource*> other_modules_;
  std::set<std::string, std::less<>> exported_to_it_;
  std::set<std::string> needed_;
};

}  // namespace joulegate::bytecode
