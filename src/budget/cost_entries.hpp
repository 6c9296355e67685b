// What a search for costly calls aims at in one module, and the classes at which its calls may start.
#pragma once

#include "change/callers.hpp"
#include "model/cost_search.hpp"

namespace joulegate::budget {

class CostEntries {
 public:
  // Throws JobError for a broken jar.
  explicit CostEntries(const CostModule& module);

  // With all of a class whose state starts differently, and the callers of a changed library.
  const std::vector<MethodChange>& changed() const { return changed_; }
  std::vector<MethodChange> changed_in(const std::string& class_name) const;
  // The top-level classes of those methods.
  const std::vector<std::string>& own() const { return own_; }
  // Whether a user of the project could call it.
  bool is_public(const MethodChange& method);

  // By method_name(), the nearest first.
  std::vector<std::string> on_the_way_to(const std::vector<MethodChange>& methods) const;
  // Other classes with a public method that leads to one of these, the likeliest first.
  std::vector<std::string> leading_to(const std::vector<MethodChange>& methods);

 private:
  void add_class(const CostClass& target, bool has_base);
  void add_callers_of_libraries(const CostModule& module);

  bytecode::ClassPath classes_;
  change::Callers callers_;
  std::vector<MethodChange> changed_;
  std::vector<std::string> own_;
};

}  // namespace joulegate::budget
