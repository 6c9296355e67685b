// What a reviewer must hear of a change besides its figures.
#pragma once

#include "pipeline/workspace.hpp"

namespace joulegate::pipeline {

// Their tests can no longer object to the change.
void note_deleted_suites(const Workspace& workspace, report::Report& report);

// They are guessed, so a reader must be able to check them.
void note_renames(const Renames& renames, report::Report& report);

void note_turned_off(const std::vector<std::string>& test_classes, report::Report& report);

// Of a multi-release build, as Measurement::lost_tests names them.
std::vector<std::string> unmeasured_release_copies(const std::vector<ClassChange>& changes);

}  // namespace joulegate::pipeline
