#include "generator/costs/pattern.hpp"

#include <algorithm>
#include <bit>

#include "generator/search/values.hpp"
#include "support/vectors.hpp"

namespace joulegate::generator {
namespace {

using Kind = Growth::Kind;

bool has_receiver(const Statement& statement) {
  return statement.is_call() && statement.operation->has_receiver;
}

bool is_used_by(const Statement& user, int position) {
  return std::ranges::count(user.inputs(), position) > 0;
}

// A literal may have changed its length since its spans were chosen.
bool fit_spans(const Statement& literal, Growth& growth) {
  const int size = static_cast<int>(literal.items->size());
  Span& unit = growth.unit;
  if (unit.end > size || unit.size() <= 0) unit = {0, size};
  if (growth.closing.begin < unit.end || growth.closing.end > size) growth.closing = {unit.end, unit.end};
  if (growth.number_at < unit.begin || growth.number_at > unit.end) growth.number_at = -1;
  return size > 0;
}

bool fits(const Test& test, int position, Growth& growth, Types& types) {
  const Statement& statement = test[position];
  const bool is_array_of_numbers = statement.kind == Statement::Kind::NumberArray;
  const char sort = statement.is_literal() ? item_sort(statement) : 'L';
  switch (growth.kind) {
    case Kind::None: return true;
    case Kind::Number: return statement.kind == Statement::Kind::Number && (sort == 'I' || sort == 'J');
    case Kind::Text:
      return (statement.kind == Statement::Kind::Text ||
              (is_array_of_numbers && (sort == 'B' || sort == 'C'))) &&
             fit_spans(statement, growth);
    case Kind::Array:
      return is_array_of_numbers || (statement.kind == Statement::Kind::Array && statement.input_count > 0);
    default: break;
  }
  if (!statement.is_call() || statement.operation->kind > Operation::Kind::StaticMethod) return false;
  if (growth.kind == Kind::Repeat) return true;
  if (growth.input >= statement.input_count ||
      std::ranges::count(statement.inputs(), statement.inputs()[growth.input]) > 1)
    return false;
  const bool nests = growth.kind == Kind::Nest;
  if (nests && (growth.input == 0 || !has_receiver(statement) ||
                !test[statement.inputs()[0]].is(Operation::Kind::Constructor)))
    return false;
  if (nests && std::ranges::any_of(test, [&](const Statement& user) { return is_used_by(user, position); }))
    return false;
  const Type* given = nests ? test[statement.inputs()[0]].type : statement.type;
  return !given->is_void() && types.is_assignable(given, statement.input_type(growth.input));
}

// What makes the inputs of one loop, and nothing else.
class BodyFinder {
 public:
  BodyFinder(const Pattern& pattern, int position, const std::vector<bool>& is_taken)
      : pattern_(pattern), test_(pattern.test), position_(position), is_taken_(is_taken), is_in_(position) {
    const Statement& statement = test_[position];
    if (has_receiver(statement) && pattern.growths[position].kind != Kind::Nest)
      receiver_ = statement.inputs()[0];
    for (int i = position - 1; i >= 0 && receiver_ >= 0 && pattern.growths[position].alternates; --i) {
      if (!test_[i].is(Operation::Kind::Method) || test_[i].inputs()[0] != receiver_) continue;
      add(alternate_ = i);
      break;
    }
    for (const int input : statement.inputs().first(statement.is_call() ? statement.input_count : 1))
      add(input);
    while (remove_one_that_others_need()) {
    }
  }

  std::vector<int> body() const {
    std::vector<int> found;
    for (int i = 0; i < position_; ++i) {
      if (is_in_[i]) found.push_back(i);
    }
    return found;
  }

 private:
  void add(int i) {
    if (is_in_[i] || is_taken_[i] || i == receiver_ || i == pattern_.fed(position_) ||
        pattern_.growths[i].grows() || test_[i].is_mock() || test_[i].is(Operation::Kind::Stub))
      return;
    is_in_[i] = true;
    for (const int input : test_[i].inputs()) add(input);
    for (int later = i + 1; later < position_; ++later) {
      if (has_receiver(test_[later]) && test_[later].inputs()[0] == i) add(later);
    }
  }

  bool belongs(int i) const {
    const bool is_exported = i == pattern_.carried(position_);
    bool serves = i == alternate_ || (has_receiver(test_[i]) && is_in_[test_[i].inputs()[0]]);
    for (int user = i + 1; user < length(test_); ++user) {
      if (!is_used_by(test_[user], i) || (is_exported && user > position_)) continue;
      if (user > position_ || (user < position_ && !is_in_[user])) return false;
      serves = true;
    }
    return serves && !is_used_by(test_[i], pattern_.fed(position_));
  }

  bool remove_one_that_others_need() {
    for (int i = position_ - 1; i >= 0; --i) {
      if (!is_in_[i] || belongs(i)) continue;
      is_in_[i] = false;
      return true;
    }
    return false;
  }

  const Pattern& pattern_;
  const Test& test_;
  int position_;
  const std::vector<bool>& is_taken_;
  std::vector<bool> is_in_;
  int receiver_ = -1;
  int alternate_ = -1;
};

std::int64_t plus(char sort, std::int64_t bits, int number) {
  if (is_floating(sort)) {
    const double real = std::bit_cast<double>(bits);
    return std::bit_cast<std::int64_t>(sort == 'F' ? static_cast<float>(real) + static_cast<float>(number)
                                                   : real + number);
  }
  if (sort == 'Z') return number % 2 == 0 ? 1 : 0;
  if (sort == 'C') return 'a' + number % 26;
  return narrowed(sort, static_cast<std::int64_t>(static_cast<std::uint64_t>(bits) + number));
}

void add_digits(Items& text, int number) {
  for (const char digit : std::to_string(number)) text.push_back(digit);
}

Items grown_text(const Items& text, const Growth& growth, int size) {
  Items grown;
  const auto add = [&](int begin, int end) {
    grown.insert(grown.end(), text.begin() + begin, text.begin() + end);
  };
  const int units = 1 + size / growth.period();
  const int cut = growth.number_at < 0 ? growth.unit.end : growth.number_at;
  add(0, growth.unit.begin);
  for (int i = 0; i < units; ++i) {
    add(growth.unit.begin, cut);
    if (growth.number_at >= 0) add_digits(grown, i);
    add(cut, growth.unit.end);
  }
  add(growth.unit.end, growth.closing.begin);
  for (int i = 0; i < units; ++i) add(growth.closing.begin, growth.closing.end);
  add(growth.closing.end, static_cast<int>(text.size()));
  return grown;
}

}  // namespace

Pattern Pattern::with_test(Test other) const {
  Pattern pattern(std::move(other));
  std::vector<bool> is_matched(test.size());
  for (int i = 0; i < length(pattern.test); ++i) {
    const Statement& now = pattern.test[i];
    for (int old = 0; old < length(test); ++old) {
      const Statement& was = test[old];
      if (is_matched[old] || std::tie(was.kind, was.type, was.operation, was.bits, was.items) !=
                                 std::tie(now.kind, now.type, now.operation, now.bits, now.items))
        continue;
      is_matched[old] = true;
      pattern.growths[i] = growths[old];
      break;
    }
  }
  return pattern;
}

std::vector<PatternStep> steps_of(Pattern& pattern, Types& types) {
  std::vector<PatternStep> steps;
  std::vector<bool> is_taken(pattern.test.size());
  for (int i = 0; i < length(pattern.test); ++i) {
    Growth& growth = pattern.growths[i];
    if (!fits(pattern.test, i, growth, types)) growth.kind = Kind::None;
    std::vector<int> body = pattern.is_loop(i) ? BodyFinder(pattern, i, is_taken).body() : std::vector<int>{};
    if (growth.kind == Kind::Nest && std::ranges::count(body, pattern.carried(i)) == 0) {
      growth.kind = Kind::None;
      body.clear();
    }
    for (const int member : body) is_taken[member] = true;
    steps.push_back({i, std::move(body)});
  }
  std::erase_if(steps, [&](const PatternStep& step) { return is_taken[step.position]; });
  return steps;
}

Test with_own_literals(const Test& test) {
  Test result = test;
  for (int i = 0; i < length(result); ++i) {
    for (int slot = 0; slot < result[i].input_count && length(result) < max_statements; ++slot) {
      const int input = result[i].inputs()[slot];
      const bool is_first_use =
          std::ranges::count(result[i].inputs().first(slot), input) == 0 &&
          std::none_of(result.begin(), result.begin() + i,
                       [&](const Statement& earlier) { return is_used_by(earlier, input); });
      if (is_first_use || !result[input].is_literal() || !result[input].is_constant()) continue;
      insert_statement(result, i, result[input]);
      result[i + 1].inputs()[slot] = i;
      ++i;
    }
  }
  return result;
}

int number_in_round(Order order, int round, int rounds) {
  switch (order) {
    case Order::Shuffled: return round * shuffling_factor % rounds;
    case Order::Ascending: return round;
    case Order::Descending: return rounds - 1 - round;
    case Order::Few: return round % few_kinds;
    case Order::Same: break;
  }
  return 0;
}

Statement at_size(const Statement& literal, const Growth& growth, int size) {
  Statement grown = literal;
  if (growth.kind == Kind::Number) {
    grown.bits = growth.count(size);
  } else if (growth.kind == Kind::Text) {
    grown.items = std::make_shared<const Items>(grown_text(*literal.items, growth, size));
  } else {
    Items items(growth.count(size));
    const std::int64_t first = literal.items->empty() ? 0 : literal.items->front();
    for (int i = 0; i < std::ssize(items); ++i)
      items[i] = plus(item_sort(literal), first, number_in_round(growth.order, i, growth.count(size)));
    grown.items = std::make_shared<const Items>(std::move(items));
  }
  return grown;
}

Statement with_number(const Statement& literal, Order order, int number) {
  Statement varied = literal;
  if (literal.kind == Statement::Kind::Number) {
    varied.bits = plus(literal.type->sort(), literal.bits, number);
  } else {
    Items text = *literal.items;
    const bool is_sorted = order == Order::Ascending || order == Order::Descending;
    add_digits(text, number + (is_sorted ? number_of_even_width : 0));
    varied.items = std::make_shared<const Items>(std::move(text));
  }
  return varied;
}

}  // namespace joulegate::generator
