// Where a project's code can keep a value from one test class for the next.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace joulegate::change {

struct KeptField {
  std::string owner;  // "a.b.Foo"; empty for the caches that a framework keeps around annotated methods
  std::string name;
  bool is_static = true;  // else it outlasts a test only in an object that tests share

  auto operator<=>(const KeptField&) const = default;
};

// The fields that each method uses, by method_name(). Only those count that may be filled after their
// initializer.
std::map<std::string, std::set<KeptField>> kept_fields_by_method(const std::vector<fs::path>& folders);

}  // namespace joulegate::change
