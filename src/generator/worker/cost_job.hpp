// One class inside a worker whose JDK has counters: the search for costly calls that start at it.
#pragma once

#include "generator/worker/class_job.hpp"

namespace joulegate::generator {

class CostJobs {
 public:
  explicit CostJobs(const Workplace& place) : place_(place) {}

  CostReport run(const CostOrder& order);

 private:
  const Workplace& place_;
  std::optional<bytecode::ClassPath> base_classes_;
};

}  // namespace joulegate::generator
