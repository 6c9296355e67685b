#include "testrun/plan.hpp"

#include <algorithm>

#include "jvm/records.hpp"
#include "support/vectors.hpp"

namespace joulegate::testrun {

Plan Plan::narrowed_to(const std::set<TestName>& tests) const {
  std::set<std::string> roots;
  for (const TestName& test : tests) roots.insert(test.root);
  Plan narrowed = *this;
  narrowed.only = tests;
  std::erase_if(narrowed.classes, [&](const TestClass& each) { return !roots.contains(each.name); });
  return narrowed;
}

std::string Plan::text() const {
  std::string lines;
  for (const TestClass& each : classes)
    lines += jvm::record_line({"class", each.name, each.included_methods, each.excluded_methods});
  if (call_size > 0) lines += jvm::record_line({"call-size", std::to_string(call_size)});
  for (const std::string& tag : included_tags) lines += jvm::record_line({"include-tag", tag});
  for (const std::string& tag : excluded_tags) lines += jvm::record_line({"exclude-tag", tag});
  for (const std::string& file : suite_files) lines += jvm::record_line({"suite-file", file});
  for (const TestName& test : only) lines += jvm::record_line({"only", test.root, test.owner, test.method});
  for (const TestName& test : omitted)
    lines += jvm::record_line({"omit", test.root, test.owner, test.method});
  for (const std::string& name : watched_classes) lines += jvm::record_line({"watch", name});
  return lines;
}

Plan joined(const std::vector<Plan>& plans) {
  Plan all = plans.front();
  for (std::size_t index = 1; index < plans.size(); ++index) append(all.classes, plans[index].classes);
  return all;
}

std::vector<std::vector<Plan>> split_among_jvms(const std::vector<Plan>& plans, std::size_t classes_per_jvm) {
  if (classes_per_jvm == 0) return {plans};
  std::vector<Plan> empty = plans;
  for (Plan& plan : empty) plan.classes.clear();
  std::vector<std::vector<Plan>> shares;
  std::size_t count = 0;
  for (std::size_t index = 0; index < plans.size(); ++index) {
    for (const TestClass& each : plans[index].classes) {
      if (count++ % classes_per_jvm == 0) shares.push_back(empty);
      shares.back()[index].classes.push_back(each);
    }
  }
  return shares;
}

}  // namespace joulegate::testrun
