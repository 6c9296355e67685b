// A test whose inputs have a size, so that one description gives a call of any size.
#pragma once

#include "generator/testcase/test.hpp"

namespace joulegate::generator {

// Of the numbers that tell the items of one input apart.
enum class Order : std::uint8_t { Shuffled, Ascending, Descending, Few, Same };

// A part of a literal.
struct Span {
  int begin = 0;
  int end = 0;

  int size() const { return end - begin; }
};

struct Growth {
  enum class Kind : std::uint8_t {
    None,
    Number,  // it is the size
    Text,    // `unit` is repeated, and so is `closing`
    Array,   // it has that many items
    Repeat,  // a call is made that often
    Feed,    // likewise, each time with its last result as `input`
    Nest,    // likewise, each time on a new receiver, with the last one as `input`
  };

  Kind kind = Kind::None;
  Order order = Order::Shuffled;
  int divisor = 1;  // of the size
  int input = 0;
  bool alternates = false;  // a repeated call takes turns with the one before it on the same object
  bool is_fixed = false;    // a literal that is the same in each round of a loop
  Span unit;
  Span closing;
  int number_at = -1;  // where in the literal each unit has its number

  bool grows() const { return kind != Kind::None; }
  bool is_of_calls() const { return kind >= Kind::Repeat; }
  int count(int size) const { return std::max(size / divisor, 1); }
  // Of a text, which gets about `size` characters. A number counts as three.
  int period() const { return divisor * (unit.size() + closing.size() + (number_at >= 0 ? 3 : 0)); }
};

struct Pattern {
  Test test;
  std::vector<Growth> growths;  // by statement

  explicit Pattern(Test plain = {}) : test(std::move(plain)), growths(test.size()) {}

  bool is_loop(int position) const {
    return growths[position].is_of_calls() ||
           (growths[position].grows() && test[position].kind == Statement::Kind::Array);
  }
  // The statement whose value a round of the loop leaves behind.
  int carried(int position) const {
    return growths[position].kind == Growth::Kind::Nest ? test[position].inputs()[0] : position;
  }
  // The statement that it stands in for from the second round on; -1 for none.
  int fed(int position) const {
    return growths[position].kind >= Growth::Kind::Feed ? test[position].inputs()[growths[position].input]
                                                        : -1;
  }
  // Whether a statement in the body of that loop gets another value in each round.
  bool varies(int position, int loop) const {
    const Statement& literal = test[position];
    return literal.is_literal() && literal.is_constant() && literal.type->sort() != 'Z' &&
           !growths[position].is_fixed && growths[loop].order != Order::Same;
  }
  // The same growths for those statements of `other` that it has too.
  Pattern with_test(Test other) const;
};

// A statement that is in no loop's body. A loop runs its body in each round, before its own statement.
struct PatternStep {
  int position = 0;
  std::vector<int> body;
};

// Takes away the growths that do not fit their statements.
std::vector<PatternStep> steps_of(Pattern& pattern, Types& types);

// Gives each use of a literal a statement of its own, as far as there is room.
Test with_own_literals(const Test& test);

// These three are what pattern_writer.cpp writes in Java.
inline constexpr int shuffling_factor = 7919, few_kinds = 4, number_of_even_width = 100'000;
int number_in_round(Order order, int round, int rounds);
Statement at_size(const Statement& literal, const Growth& growth, int size);
Statement with_number(const Statement& literal, Order order, int number);

}  // namespace joulegate::generator
