// Lets a new suite replace the committed one only if it passes under the project's own test settings, and
// covers more or repairs it.
#pragma once

#include "model/generation.hpp"
#include "nightly/baseline.hpp"

namespace joulegate::nightly {

struct Candidate {
  const TargetClass* target = nullptr;
  ClassResult* result = nullptr;  // loses its source, or tests of it, unless it is better
  Counts after;                   // of its class
};

// `candidates` are of one module, and may lack a source. Returns what the winners cover.
fs::path judge(testrun::RunContext& context, const Baseline& baseline, std::vector<Candidate>& candidates);

}  // namespace joulegate::nightly
