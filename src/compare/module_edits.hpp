// All that differs between the base and head for the tests of one module.
#pragma once

#include "change/edits.hpp"
#include "change/kept_state.hpp"
#include "model/measurement.hpp"

namespace joulegate::compare {

struct ModuleEdits {
  change::Edits main;  // with those of the modules that it depends on
  change::Edits tests;
  std::set<std::string> users_of_reshaped;
  std::map<std::string, std::set<change::KeptField>> kept_fields;  // by method of the base
  bool dependencies_differ = false;
  bool settings_differ = false;  // of the tests' JVM, or their tags
  fs::path base_root;
  fs::path head_root;
  std::vector<fs::path> class_folders;  // from the build's root

  // Takes a file or folder that a test read, from the build's root.
  bool differs(const fs::path& file) const;
};

// It reads each pair of folders once.
class EditFinder {
 public:
  explicit EditFinder(const MeasureRequest& request) : request_(request) {}

  // The request must have a base.
  ModuleEdits find(const Module& base, const Module& head);

 private:
  const change::Edits& between(const fs::path& base, const fs::path& head);

  const MeasureRequest& request_;
  std::map<std::pair<fs::path, fs::path>, change::Edits> known_;
};

}  // namespace joulegate::compare
