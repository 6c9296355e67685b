// What differs between two builds of a class folder, in the terms that tell which tests it can affect.
// Classes are named "a.b.Foo", and methods by method_name().
#pragma once

#include <set>
#include <string>

#include "change/costly_uses.hpp"
#include "support/files.hpp"

namespace joulegate::change {

struct Edits {
  std::set<std::string> classes;  // top-level ones whose bytes differ, if only in their line numbers
  std::set<std::string> methods;  // that mean something else, or that one side lacks
  // Top-level classes with other fields, annotations or supertypes, or that one side lacks. Through
  // reflection, that can matter where none of their code runs.
  std::set<std::string> redeclared;
  std::set<std::string> reshaped;  // those, and the ones that gain or lose a method that is not private
  std::map<std::string, CostlyUses> new_uses;  // by method, of those in `methods`
  std::set<fs::path> resources;                // from the build's root
  bool adds_or_removes_resources = false;

  void add(const Edits& more);
};

struct BuiltFolder {
  fs::path folder;
  fs::path build_root;
};

Edits edits_between(const BuiltFolder& base, const BuiltFolder& head);

// The top-level classes in `folders` that name one of `classes`, directly or through others, and those
// themselves.
std::set<std::string> with_users(std::set<std::string> classes, const std::vector<fs::path>& folders);

}  // namespace joulegate::change
