// A worker's part in validation: compiling suites, and running them on the unchanged classes.
#pragma once

#include "generator/worker/served_classes.hpp"

namespace joulegate::generator {

class ValidationJob {
 public:
  explicit ValidationJob(const Workplace& place) : place_(place), classes_(place) {}

  CompileReport compile(const CompileOrder& order);
  // Sends a report after each test.
  void run(const RunOrder& order);

 private:
  jobjectArray strings(const std::vector<std::string>& texts) const;
  void require_no_exception(std::string_view action) const;

  const Workplace& place_;
  const ServedClasses classes_;
  jobject compiler_ = nullptr;
};

}  // namespace joulegate::generator
