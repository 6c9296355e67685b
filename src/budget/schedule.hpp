// Which classes a budget can afford, and which of them share a worker.
#pragma once

#include "budget/ledger.hpp"
#include "budget/survey.hpp"
#include "generator/worker/messages.hpp"

namespace joulegate::budget {

// Classes of one group whose searches take turns in one worker. The most pressing comes first.
struct Wave {
  std::vector<std::size_t> subjects;
  double least_seconds = 0;
  double weight = 0;
};

struct Schedule {
  std::vector<Wave> waves;
  double shared_seconds = 0;  // for the compiler and the JVMs of validation
  std::string shortfall;      // the reason to give for a class that is left out
};

// In CPU-seconds, with its share of validation.
double least_seconds(const Subject& subject);

// Suites that need repair are the first to be afforded, then the classes with the most to test.
Schedule make_schedule(const std::vector<Subject>& subjects,
                       const std::vector<generator::Conventions>& conventions,
                       const GenerationRequest& request, const Ledger& ledger);

}  // namespace joulegate::budget
