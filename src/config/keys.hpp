// The table of settings: each one's names, and how its value is read.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "config/quantity.hpp"
#include "config/settings.hpp"
#include "support/error.hpp"

namespace joulegate::config {

// A value before it is typed.
struct RawValue {
  Words words;  // exactly one, unless it is a list
  std::string origin;
};

struct Key {
  enum class Shape { Single, List };

  std::string section;  // in the file; empty if the file has no such key
  std::string name;
  Shape shape = Shape::Single;
  std::function<void(Settings&, const RawValue&)> assign;  // throws BadValue
  bool needs_section = false;  // to tell its variable from that of a key with the same name

  std::string full_name() const { return needs_section ? section + "_" + name : name; }
  std::string variable() const;  // JOULEGATE_STATE_DIR
  std::string flag() const;      // --state-dir
};

std::vector<Key> all_keys();

// Like `key.assign`, but throws a UsageError that names the origin and the value.
void assign(const Key& key, Settings& settings, const RawValue& value);
UsageError wrong_value(const std::string& name, Key::Shape shape, const RawValue& value,
                       const BadValue& problem);

}  // namespace joulegate::config
