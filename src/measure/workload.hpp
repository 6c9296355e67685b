// The tests of one module that are compared.
#pragma once

#include <set>

#include "measure/module_tests.hpp"

namespace joulegate::measure {

struct Workload {
  Subject base;
  Subject head;  // the base's tests, on head's classes and dependencies
  Plan plan;
  std::set<TestName> tests;
  std::set<TestName> repeatable;              // those of `tests` that also pass a second time in one JVM
  std::set<TestName> dropped;                 // they do not pass on both sides after all
  std::map<std::string, EnergyScope> scopes;  // by root
  std::set<std::string> with_spring;          // roots

  // One plan for each root of `some`, so that each can be metered.
  std::map<std::string, Plan> plans_for(const std::set<TestName>& some) const;
};

// The two sides, without tests.
Workload empty_workload(Subject base, const Module& head);

// The tests that pass on both sides and, unless `all_reach`, ran changed code on one.
Workload like_for_like(const ModuleTests& base, const ModuleTests& head, bool all_reach);

}  // namespace joulegate::measure
