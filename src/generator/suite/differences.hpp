// Looks for the smallest inputs on which the base's class and head's disagree.
#pragma once

#include "generator/executor/executor.hpp"
#include "generator/search/variation.hpp"
#include "generator/suite/selection.hpp"
#include "model/generation.hpp"

namespace joulegate::generator {

// JNI would not notice that a class has other supertypes in another build.
bool fits_classes(const Test& test, bytecode::ClassPath& classes);

class DifferenceFinder {
 public:
  // `changed` is by method of the plan. With none marked, all count as changed.
  DifferenceFinder(const Plan& plan, const std::vector<bool>& changed, Catalog& catalog, Executor& head,
                   Executor& base, bytecode::ClassPath& base_classes, HasTime has_time);

  // Tries the corpus, then at most `tries` variants of the tests that reach changed code. At most one
  // difference for each method that a test ends in.
  std::vector<Difference> run(const std::vector<EntryPointer>& corpus, Variation& variation, Random& random,
                              std::uint64_t tries);

 private:
  struct Finding {
    Entry entry;
    std::optional<Check> check;  // none if they end differently
    std::string was;
    std::string now;
  };

  std::optional<Finding> compare(Test& test, int cost);
  void consider(Entry entry, std::vector<Entry>& leads, Random& random);

  Catalog& catalog_;
  Executor& head_;
  Executor& base_;
  bytecode::ClassPath& base_classes_;
  HasTime has_time_;
  std::vector<bool> is_changed_;  // by slot
  std::vector<bool> is_reached_;  // by slot
  std::vector<Finding> findings_;
};

}  // namespace joulegate::generator
