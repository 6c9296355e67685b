// Which classes of a change get a suite, and what becomes of the suites' files.
#pragma once

#include <map>
#include <vector>

#include "config/settings.hpp"
#include "model/change.hpp"
#include "model/generation.hpp"
#include "model/measurement.hpp"

namespace joulegate::suites {

inline constexpr const char* not_selected = "include and exclude in [generation] leave it out";

struct Targets {
  std::vector<TargetGroup> groups;
  std::vector<const Module*> modules;  // of each group; they point into the project
  std::vector<ClassResult> skipped;
  std::vector<FileEdit> removals;            // of the generated suites whose class is gone
  std::map<fs::path, std::string> licences;  // the comment that a new suite's file is to start with
  std::vector<std::string> warnings;
};

// A class whose committed suite no longer holds is a target, changed or not.
Targets choose_targets(const Project& head, const std::vector<ClassChange>& changes,
                       const HeadFindings& found, const config::GenerationTable& settings);

// Lets the generator look for inputs on which the base behaves differently.
void add_base(Targets& targets, const Project& base);

// Where the suite of a class is, or else belongs.
fs::path suite_file(const Module& module, const std::string& class_name);

}  // namespace joulegate::suites
