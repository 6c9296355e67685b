// The entries that [gate] may have several of: [[gate.budget]] and [[gate.accept]].
#pragma once

#include <map>

#include "config/keys.hpp"

namespace joulegate::config {

struct RawEntry {
  std::string kind;  // "budget" or "accept"
  std::string origin;
  std::map<std::string, RawValue> values;
};

// Throws UsageError with the line, the cause and the fix.
void add_entry(Settings& settings, const RawEntry& entry);

}  // namespace joulegate::config
