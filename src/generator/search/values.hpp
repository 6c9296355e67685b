// Draws and changes the numbers, strings and primitive arrays in tests.
#pragma once

#include "generator/executor/run.hpp"
#include "generator/random.hpp"

namespace joulegate::generator {

inline constexpr std::size_t longest_items = 1200;

// Cuts a value down to what the type can hold.
std::int64_t narrowed(char sort, std::int64_t bits);
// A second, a minute, an hour or a day if the number looks like a time of our age; else 1.
std::int64_t time_unit_for(const Statement& number, Random& random);

// The sort of a literal's number, or of its items.
char item_sort(const Statement& literal);

class Values {
 public:
  // Without `seeding`, no constant from the code, its tests or a run is used.
  Values(const Plan& plan, Constants from_tests, bool seeding, Random& random);

  // Prefers the constants of one method; null for none.
  void focus(const Constants* constants) { focus_ = seeding_ ? constants : nullptr; }
  void remember(const Goal& goal, const Operands& operands);

  std::int64_t number(char sort);
  Items text();
  Items numbers(char sort);
  // The statement is a literal.
  void mutate(Statement& statement);

 private:
  const Constants& some_constants();
  std::int64_t whole();
  double real();
  std::int64_t character();
  std::int64_t item(char sort, bool is_text);
  Items token();
  std::size_t some_length();
  std::int64_t nudge(char sort, std::int64_t bits);
  void mutate_items(Items& items, char sort, bool is_text);

  const Plan& plan_;
  Constants from_tests_;
  Constants from_runs_;
  Constants none_;
  const Constants* focus_ = nullptr;
  bool seeding_;
  Random& random_;
  std::vector<std::string> everyday_texts_;
};

}  // namespace joulegate::generator
