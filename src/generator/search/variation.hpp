// New tests from nothing, and from other tests.
#pragma once

#include "generator/executor/run.hpp"
#include "generator/search/builder.hpp"

namespace joulegate::generator {

class Variation {
 public:
  Variation(Builder& builder, Values& values, Random& random)
      : builder_(builder), values_(values), random_(random) {}

  // It ends in a call of `last`, if that is given and can be made.
  Test random_test(const Operation* last = nullptr);
  // Deletes, changes and inserts statements.
  void mutate(Test& test);
  // Changes only literals. Returns the position of one that it changed, or no_value if there is none.
  int mutate_values(Test& test);
  // Runs the test, and may then give it an answer or a property that it lacked.
  void complete(Test& test, Runner& runner, int fuel);
  // The start of `first`, then the calls at the end of `second`, on the former's objects where they fit.
  Test cross(const Test& first, const Test& second);

 private:
  int late_position(const Test& test);
  void remove(Test& test);
  void change_input(Test& test);
  void change_operation(Test& test);
  void resize_array(Test& test, int position);
  void insert(Test& test);
  void repeat_call(Test& test);

  Builder& builder_;
  Values& values_;
  Random& random_;
};

}  // namespace joulegate::generator
