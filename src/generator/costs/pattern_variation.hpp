// Patterns from plain tests, and from other patterns.
#pragma once

#include "generator/costs/text_shapes.hpp"
#include "generator/search/variation.hpp"

namespace joulegate::generator {

class PatternVariation {
 public:
  // `samples` are the texts of the project's own tests.
  PatternVariation(Builder& builder, Variation& variation, const std::vector<std::u16string>& samples,
                   Random& random);

  // The test as it is, and with its texts and containers grown as anyone would: together, and one by one.
  std::vector<Pattern> ordinary(const Test& test);
  // With each number, repetition and nesting that the test allows.
  std::vector<Pattern> unusual(const Test& test);
  // With each of its texts in each shape, unless an earlier test gave one to the same call for the same
  // purpose.
  std::vector<Pattern> reshaped(const Test& test);
  // With the project's own objects filled, in breadth and in depth, before its last call.
  std::vector<Pattern> filled(const Test& test);
  // With those objects made from a text.
  std::vector<Test> parsed(const Test& test);

  // Leaves the calls as they are.
  void change_growth(Pattern& pattern);
  // Gives an earlier object a call that is repeated, or the test other calls.
  void change_calls(Pattern& pattern);

 private:
  Pattern with_grown_containers(const Test& test);
  std::vector<int> own_objects(const Test& test);
  void fill_if_empty(Test& test, int position);
  void grow_somehow(Pattern& pattern, int position);
  void choose_spans(const Items& text, Growth& growth);
  void copy_from_another(Pattern& pattern, int position);
  int pick_statement(const Pattern& pattern);

  Builder& builder_;
  Variation& variation_;
  Random& random_;
  std::vector<TextShape> shapes_ = text_shapes();
  std::vector<Items> samples_;
  std::set<std::tuple<const Operation*, std::ptrdiff_t, const Operation*>> reshaped_;
};

}  // namespace joulegate::generator
