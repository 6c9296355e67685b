// Who calls whom among a module's own classes, as far as their bytecode shows.
#pragma once

#include <functional>
#include <map>

#include "bytecode/class_path.hpp"
#include "model/change.hpp"

namespace joulegate::change {

class Callers {
 public:
  // Of the classes in the first of `classes`' sources.
  explicit Callers(bytecode::ClassPath& classes);

  // By method_name(), with the number of calls in between: 0 for `methods` themselves.
  std::map<std::string, int> leading_to(const std::vector<MethodChange>& methods) const;
  // Those that call a class for which this holds.
  std::vector<MethodChange> calling(const std::function<bool(const std::string&)>& is_wanted) const;

 private:
  struct Call {
    std::string callee_class;  // internal name
    MethodChange caller;
  };

  void add_method(const bytecode::ClassFile& file, const bytecode::Member& method);

  bytecode::ClassPath& classes_;
  std::multimap<std::string, Call> by_callee_name_;
};

}  // namespace joulegate::change
