// Runs algorithms over classes and seeds.
#pragma once

#include "energy/meter.hpp"
#include "model/progress.hpp"
#include "model/study.hpp"

namespace joulegate::study {

struct StudyResult {
  Study study;
  GenerationResult spent;  // by this call; without classes
};

// The request's budget is for each trial, and its seed is the first. Throws JobError if no class can be
// tested.
StudyResult run_study(const GenerationRequest& request, const std::vector<Algorithm>& algorithms, int seeds,
                      const fs::path& log_file, energy::Meter& meter, const Progress& progress);

// The mean over each class's methods; 0 for one that cannot be read.
std::vector<double> complexities(const std::vector<fs::path>& class_path,
                                 const std::vector<std::string>& classes);

// Leaves at most `each` simple and `each` complex classes with branches, drawn by their names.
void draw_classes(std::vector<TargetGroup>& groups, std::size_t each);

}  // namespace joulegate::study
