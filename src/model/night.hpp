// What a regeneration of the whole project, or of one shard of it, comes to.
#pragma once

#include "model/counts.hpp"

namespace joulegate {

struct Shard {
  int index = 1;  // from 1
  int count = 1;
};

struct SuiteEdit {
  FileEdit file;
  ModuleClass target;
  bool is_repair = false;  // the committed suite fails, or has lost its class
  int new_tests = 0;
  int branches = 0;  // of its class, that were not covered before
  int lines = 0;
};

// One night in the history.
struct TrendPoint {
  std::string date;  // "2026-01-31", in UTC
  std::string commit;
  Counts committed;
  Counts offered;                // with that night's suites
  std::optional<double> joules;  // of one run of all committed tests
  MeterKind meter = MeterKind::Estimate;
};

struct Night {
  std::string commit;
  Shard shard;
  std::string split;  // a digest of all shards' classes
  Counts committed;   // of the shard's classes
  Counts offered;
  bool is_whole = true;  // not if some module's tests did not finish: then its classes are not counted
  std::map<std::string, double> module_joules;  // of one run of their committed tests
  std::vector<SuiteEdit> edits;
  std::vector<CostlyCall> steep;  // the steepest first
  std::vector<TrendPoint> trend;  // the oldest first

  std::optional<double> joules() const {
    if (!is_whole) return std::nullopt;
    double sum = 0;
    for (const auto& [module, of_module] : module_joules) sum += of_module;
    return sum;
  }
};

}  // namespace joulegate
