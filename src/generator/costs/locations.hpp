// A counter for each block of the methods that matter to a search for costs. A total alone would hide a loop
// that is only beginning to grow.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "bytecode/class_file.hpp"
#include "model/change.hpp"

namespace joulegate::generator {

inline constexpr std::size_t most_locations = 1 << 13;  // as in Costs.java

class Locations {
 public:
  // `on_the_way` has the method_name() of each method through which a changed one may be reached, the nearest
  // first.
  Locations(std::vector<MethodChange> changed, const std::vector<std::string>& on_the_way);

  // Those of changed methods count their visits. Those of the methods beside them or on the way note one.
  std::string with_counters(std::string bytes);

  std::size_t size() const { return methods_.size(); }
  // Its method_name(); empty unless that has changed.
  const std::string& changed_method(std::size_t location) const { return methods_[location]; }

  const std::set<std::string>& changed_classes() const { return classes_; }
  bool is_changed(const bytecode::ClassFile& owner, const bytecode::Member& method) const;
  bool is_new(const bytecode::ClassFile& owner, const bytecode::Member& method) const;
  // Its place among those on the way; none if it is not among them.
  std::optional<std::size_t> nearness(const bytecode::ClassFile& owner, const bytecode::Member& method) const;

 private:
  std::vector<MethodChange> changed_;
  std::vector<MethodChange> added_;
  std::set<std::string> classes_;  // top-level ones with a changed method
  std::map<std::string, std::size_t> on_the_way_;
  std::vector<std::string> methods_;
};

}  // namespace joulegate::generator
