// What the search for costly calls is asked for, and what it returns.
#pragma once

#include <functional>

#include "model/budget.hpp"
#include "model/call.hpp"
#include "model/change.hpp"
#include "model/jdk.hpp"

namespace joulegate {

struct CostClass {
  std::string name;  // a top-level one
  bool is_new = false;
  std::vector<MethodChange> methods;
  std::vector<std::string> seeds;  // see ClassResult
};

struct CostModule {
  std::string id;
  std::vector<fs::path> class_path;       // its own classes first
  std::vector<fs::path> base_class_path;  // with head's names; empty if all of it is new
  fs::path test_classes;
  std::vector<CostClass> classes;
  bool libraries_differ = false;
  std::function<bool(const std::string&)> selects;  // the classes that may be called; empty for all
};

struct CostRequest {
  Jdk jdk;
  CountedJdk counted_jdk;
  fs::path worker_program = "/proc/self/exe";
  std::vector<CostModule> modules;
  Budget budget;  // in CPU-seconds or evaluations
  std::uint64_t seed = 1;
  double max_call_increase = 1;
  bool has_exceptions = false;  // budgets or acceptances, by which even a clear suspect may pass
  int first_number = 1;         // of the reproducers
};

struct CostResult {
  CostlyCalls calls;
  std::vector<std::string> left_out;  // classes that the budget could not pay for
  std::vector<std::string> lost;      // classes whose search broke off
  std::string fault;                  // why, as a clause
  bool is_broken = false;             // a worker did not start
  double cpu_seconds = 0;
  std::uint64_t evaluations = 0;
};

}  // namespace joulegate
