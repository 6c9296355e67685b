// What a test may call in the JDK and in well-known libraries. All of the JDK's part exists in Java 8, and
// has no side effects.
#pragma once

#include <string>
#include <vector>

#include "generator/testcase/test.hpp"

namespace joulegate::generator {

struct Recipe {
  enum class Use { Make, Change, Observe, Consume };

  Use use = Use::Make;
  std::string owner;
  std::string member;
  std::string parameters;    // "(I)"; empty for a static field
  bool is_unusual = false;   // nobody writes it where another way will do
  bool reads_clock = false;  // so it is only for code that does
};

std::vector<Recipe> all_recipes();

// What one of the JDK's wrapping streams is given for a parameter of this class; empty for other classes. How
// a wrapper calls what it wraps differs between JDKs, so that must not be a stream of the project's.
std::string_view stream_to_wrap(std::string_view class_name);

// A BigDecimal with a huge scale, with which the JDK may reckon for minutes.
bool is_absurd(const Statement& call, const Test& test);

// True if it fills a Properties, whose order changed with JDK 9: validation on one JDK cannot show that.
bool depends_on_jdk_order(const Test& test);

}  // namespace joulegate::generator
