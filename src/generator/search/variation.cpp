#include "generator/search/variation.hpp"

#include <algorithm>

#include "generator/search/completion.hpp"

namespace joulegate::generator {
namespace {

constexpr int long_test = 60;  // beyond it, a test is not made longer on purpose

}  // namespace

Test Variation::random_test(const Operation* last) {
  Test test;
  test.reserve(16);
  Cursor cursor{test};
  for (int calls = random_.between(last != nullptr ? 0 : 1, random_.chance(0.7) ? 2 : 6); calls > 0;
       --calls) {
    if (length(test) < long_test) builder_.add_random_call(cursor);
  }
  if (last != nullptr) builder_.add_call(cursor, *last);
  drop_unused_values(test);
  return test;
}

// What a test is kept for happens at its end.
int Variation::late_position(const Test& test) {
  const int first = random_.below(test.size());
  return random_.chance(0.4) ? std::max(first, random_.below(test.size())) : first;
}

int Variation::mutate_values(Test& test) {
  std::array<std::uint8_t, max_statements> literals;
  int count = 0;
  for (int i = 0; i < length(test); ++i) {
    if (test[i].is_literal()) literals[count++] = i;
  }
  if (count == 0) return no_value;
  int position = 0;
  do {
    position = literals[random_.below(count)];
    // A string has more in it to change than a number.
    if (!test[position].items && random_.chance(0.3)) position = literals[random_.below(count)];
    values_.mutate(test[position]);
  } while (random_.chance(0.25));
  return position;
}

void Variation::remove(Test& test) {
  for (int draw = 0; draw < 3; ++draw) {
    const int position = random_.below(test.size());
    if (!test[position].is_call()) continue;
    Test rest = without_statement(test, position);
    if (std::ranges::none_of(rest, &Statement::is_call)) continue;
    test = std::move(rest);
    return;
  }
}

// An element goes or comes at any place. A new one is often like another, as the rows of a matrix are.
void Variation::resize_array(Test& test, int position) {
  const int count = test[position].input_count;
  if (count > 0 && random_.chance(0.35)) {
    const std::span elements = test[position].inputs();
    std::shift_left(elements.begin() + random_.below(count), elements.end(), 1);
    --test[position].input_count;
    return;
  }
  if (count == max_inputs) return;
  Cursor cursor{test, position};
  int element = count > 0 && random_.chance(0.5) ? test[position].inputs()[random_.below(count)] : no_value;
  if (element == no_value) {
    element = builder_.provide(cursor, test[position].type->element(), 2, true);
  } else if (test[element].is_literal() && length(test) < long_test && random_.chance(0.5)) {
    element = cursor.add(test[element]);
    values_.mutate(test[element]);
  }
  if (element == no_value) return;
  test[cursor.position].add_input(element);
  const std::span elements = test[cursor.position].inputs();
  std::rotate(elements.begin() + random_.below(count + 1), elements.end() - 1, elements.end());
}

void Variation::change_input(Test& test) {
  int position = late_position(test);
  while (position + 1 < length(test) && test[position].input_count == 0 &&
         test[position].kind != Statement::Kind::Array) {
    ++position;
  }
  const Statement& statement = test[position];
  if (statement.kind == Statement::Kind::Array && (statement.input_count == 0 || random_.chance(0.5))) {
    return resize_array(test, position);
  }
  if (statement.input_count == 0) return;
  const int index =
      statement.is(Operation::Kind::Stub) ? statement.input_count - 1 : random_.below(statement.input_count);
  const bool is_receiver = index == 0 && statement.is_call() && statement.operation->has_receiver;
  const Type* type = statement.input_type(index);
  const int former = statement.inputs()[index];
  Cursor cursor{test, position};
  const int value = builder_.provide(cursor, type, 1, !is_receiver);
  if (value == no_value) return;
  test[cursor.position].inputs()[index] = value;
  const auto uses_former = [&](const Statement& other) {
    return std::ranges::count(other.inputs(), former) > 0;
  };
  if (std::ranges::none_of(test, uses_former) && random_.chance(0.8)) test = without_statement(test, former);
}

// Another call in the place of one, with the same inputs where they fit.
void Variation::change_operation(Test& test) {
  const int position = late_position(test);
  const Statement old = test[position];
  if (!old.is_call() || old.is(Operation::Kind::Stub) || old.is(Operation::Kind::Fixture))
    return change_input(test);
  Catalog& catalog = builder_.catalog();
  const bool is_used = std::ranges::any_of(
      test, [&](const Statement& other) { return std::ranges::count(other.inputs(), position) > 0; });
  const OperationList& options = is_used                       ? catalog.producers(old.type)
                                 : old.operation->has_receiver ? catalog.modifiers(test[old.inputs()[0]].type)
                                                               : catalog.targets();
  const Operation* operation = builder_.pick(options);
  if (operation == nullptr) return;
  Statement call{.kind = Statement::Kind::Call, .type = operation->result, .operation = operation};
  Cursor cursor{test, position};
  std::vector<int> spare(old.inputs().begin(), old.inputs().end());
  for (std::size_t i = 0; i < operation->inputs.size(); ++i) {
    const bool is_receiver = i == 0 && operation->has_receiver;
    const auto fitting = std::ranges::find_if(spare, [&](int input) {
      return catalog.types().is_assignable(test[input].type, operation->inputs[i]) &&
             (!is_receiver || test[input].kind != Statement::Kind::Null);
    });
    const int input =
        fitting != spare.end() ? *fitting : builder_.provide(cursor, operation->inputs[i], 2, !is_receiver);
    if (input == no_value) return;
    if (fitting != spare.end()) spare.erase(fitting);
    call.add_input(input);
  }
  test[cursor.position] = std::move(call);
}

void Variation::insert(Test& test) {
  if (length(test) >= long_test) return remove(test);
  const int choice = random_.below(4);
  Cursor cursor{test, choice == 0   ? length(test)
                      : choice == 1 ? length(test) - 1
                                    : random_.between(1, length(test))};
  builder_.add_random_call(cursor);
}

// State often builds up: a buffer fills, or a parser moves on.
void Variation::repeat_call(Test& test) {
  const int position = late_position(test);
  if (!test[position].is_call() || !test[position].operation->has_receiver ||
      test[position].is(Operation::Kind::Stub))
    return;
  Cursor cursor{test, position + 1};
  const bool has_own_values = random_.chance(0.5);
  for (int count = random_.chance(0.8) ? 1 : random_.between(2, 12); count > 0 && length(test) < long_test;
       --count) {
    Statement copy = test[position];
    for (std::uint8_t& input : copy.inputs()) {
      if (!has_own_values || !test[input].is_literal()) continue;
      input = cursor.add(test[input]);
      values_.mutate(test[input]);
    }
    cursor.add(std::move(copy));
  }
}

void Variation::mutate(Test& test) {
  do {
    if (test.empty()) break;
    builder_.focus_on(test.back());
    const int choice = random_.below(100);
    if (choice < 30 && mutate_values(test) != no_value) continue;
    if (choice < 52) {
      change_input(test);
    } else if (choice < 62) {
      change_operation(test);
    } else if (choice < 72) {
      remove(test);
    } else if (choice < 77) {
      repeat_call(test);
    } else {
      insert(test);
    }
  } while (random_.chance(0.35));
  drop_unused_values(test);
}

void Variation::complete(Test& test, Runner& runner, int fuel) {
  for (bool is_changed = true; is_changed;) {
    const Run& run = runner.run(test, fuel);
    if (!run.is_usable()) return;
    test.resize(run.executed);
    is_changed = generator::complete(test, run, runner, builder_, random_) && length(test) < long_test;
  }
}

Test Variation::cross(const Test& first, const Test& second) {
  if (first.empty() || second.empty() || length(first) + length(second) > max_statements) return first;
  Types& types = builder_.catalog().types();
  Test child(first.begin(),
             first.begin() + (random_.chance(0.5) ? length(first) : random_.between(1, length(first))));
  const int own = length(child);
  const int cut = random_.below(second.size());
  std::vector<int> moved_to(second.size(), no_value);
  const auto bring = [&](const auto& self, int position) -> int {
    if (moved_to[position] != no_value) return moved_to[position];
    if (position < cut && !second[position].type->is_primitive() &&
        second[position].kind != Statement::Kind::Text) {
      for (int i = 0, seen = 0; i < own; ++i) {
        const bool fits = child[i].kind != Statement::Kind::Null &&
                          types.is_assignable(child[i].type, second[position].type);
        if (fits && random_.below(++seen) == 0) moved_to[position] = i;
      }
      if (moved_to[position] != no_value) return moved_to[position];
    }
    Statement copy = second[position];
    for (std::uint8_t& input : copy.inputs()) input = self(self, input);
    child.push_back(std::move(copy));
    return moved_to[position] = length(child) - 1;
  };
  for (int i = cut; i < length(second); ++i) {
    if (second[i].is_call()) bring(bring, i);
  }
  drop_unused_values(child);
  return child;
}

}  // namespace joulegate::generator
