#include "generator/testcase/test.hpp"

#include <algorithm>

#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {

bool Statement::is_mock() const {
  return is(Operation::Kind::Fixture) ? operation->fixture->set_up[operation->index].is_mock()
                                      : is(Operation::Kind::Mock);
}

Statement text_statement(const Type* string, Items letters) {
  return {.kind = Statement::Kind::Text,
          .type = string,
          .items = std::make_shared<const Items>(std::move(letters))};
}

Statement text_statement(const Type* string, std::string_view ascii) {
  return text_statement(string, Items(ascii.begin(), ascii.end()));
}

bool uses_fixture(const Test& test) {
  return std::ranges::any_of(
      test, [](const Statement& statement) { return statement.is(Operation::Kind::Fixture); });
}

int tested_position(const Test& test) {
  const Statement& last = test.back();
  const bool runs_stream =
      last.is(Operation::Kind::Method) && last.operation->owner->name.starts_with("java/util/stream/");
  return runs_stream && test[last.inputs()[0]].is_call() ? last.inputs()[0] : length(test) - 1;
}

void insert_statement(Test& test, int position, Statement statement) {
  for (int i = position; i < length(test); ++i) {
    for (std::uint8_t& input : test[i].inputs()) input += input >= position ? 1 : 0;
  }
  test.insert(test.begin() + position, std::move(statement));
}

Test keep_statements(const Test& test, const std::vector<bool>& kept) {
  Test result;
  result.reserve(test.size());
  std::array<std::uint8_t, 256> moved_to;
  for (int i = 0; i < length(test); ++i) {
    if (!kept[i]) continue;
    moved_to[i] = result.size();
    for (std::uint8_t& input : result.emplace_back(test[i]).inputs()) input = moved_to[input];
  }
  return result;
}

Test without_statement(const Test& test, int position) {
  std::vector<bool> kept(test.size(), true);
  kept[position] = false;
  for (int i = position + 1; i < length(test); ++i) {
    kept[i] = std::ranges::all_of(test[i].inputs(), [&](int input) { return kept[input]; });
  }
  return keep_statements(test, kept);
}

void drop_unused_values(Test& test) {
  std::array<bool, 256> is_used{};
  bool has_unused = false;
  for (int i = length(test) - 1; i >= 0; --i) {
    const bool makes_value =
        test[i].is(Operation::Kind::Constructor) || test[i].is(Operation::Kind::StaticMethod);
    const bool is_idle = makes_value && test[i].operation->owner->name.starts_with("java/") &&
                         (test[i].input_count == 0 || is_immutable_in_jdk(test[i].operation->owner->name));
    is_used[i] |= test[i].is_call() && !is_idle && !test[i].is(Operation::Kind::Mock) &&
                  !test[i].is(Operation::Kind::Fixture);
    has_unused |= !is_used[i];
    if (!is_used[i]) continue;
    for (const int input : test[i].inputs()) is_used[input] = true;
  }
  if (has_unused)
    test = keep_statements(test, std::vector<bool>(is_used.begin(), is_used.begin() + length(test)));
}

Test slice_for(const Test& test, int position) {
  std::vector<bool> kept(test.size());
  kept[position] = true;
  const auto is_on_fixture = [&](const Statement& call) {
    return test[call.inputs()[0]].is(Operation::Kind::Fixture);
  };
  for (bool grew = true; grew;) {
    grew = false;
    for (int i = position; i >= 0; --i) {
      const Statement& statement = test[i];
      if (!kept[i] && statement.is_call() && statement.operation->has_receiver &&
          (kept[statement.inputs()[0]] ||
           (statement.is(Operation::Kind::Stub) && is_on_fixture(statement)))) {
        kept[i] = grew = true;
      }
      if (!kept[i]) continue;
      for (const int input : statement.inputs()) kept[input] = true;
    }
  }
  return keep_statements(test, kept);
}

Test with_set_up_inlined(const Test& test, const Fixture& fixture) {
  Test whole = fixture.set_up;
  std::vector<int> moved_to;
  for (Statement statement : test) {
    const bool is_field = statement.is(Operation::Kind::Fixture);
    moved_to.push_back(is_field ? statement.operation->index : length(whole));
    for (std::uint8_t& input : statement.inputs()) input = moved_to[input];
    if (!is_field) whole.push_back(std::move(statement));
  }
  return whole;
}

namespace {

bool has_half_character(const Items& text) {
  constexpr std::int64_t kind_bits = 0xfc00, first_half = 0xd800, second_half = 0xdc00;
  bool is_open = false;
  for (const std::int64_t letter : text) {
    if (((letter & kind_bits) == second_half) != is_open) return true;
    is_open = (letter & kind_bits) == first_half;
  }
  return is_open;
}

}  // namespace

bool is_extreme(const Statement& statement) {
  constexpr std::int64_t largest_everyday = 1'000'000;
  if (statement.kind == Statement::Kind::Text) return has_half_character(*statement.items);
  if (statement.kind != Statement::Kind::Number ||
      (statement.type->sort() != 'I' && statement.type->sort() != 'J'))
    return false;
  return (statement.bits > largest_everyday || statement.bits < -largest_everyday) &&
         units_per_second(statement) == 0;
}

int units_per_second(const Statement& number) {
  constexpr std::int64_t first_second = 1'000'000'000, last_second = 2 * first_second;
  const int units = number.bits > last_second ? 1000 : 1;
  return number.type->sort() == 'J' && number.bits / units >= first_second &&
                 number.bits / units < last_second
             ? units
             : 0;
}

int weight_of(const Test& test) {
  int weight = 0;
  for (const Statement& statement : test) {
    weight += statement.is_call() && !statement.is(Operation::Kind::Fixture) ? 64 : 16;
    if (is_extreme(statement)) weight += 24;
    if (statement.is_call() && statement.operation->member->name == "now") weight += 64;
    // A test of a component reads best with one call of it.
    if (statement.is(Operation::Kind::Method) && test[statement.inputs()[0]].is(Operation::Kind::Fixture))
      weight += 128;
    if (statement.is_call() && statement.operation->repeats_fixture) weight += 1024;
    if (statement.items) weight += static_cast<int>(statement.items->size());
    if (statement.is_call()) weight += 64 * static_cast<int>(statement.operation->stand_in_methods.size());
  }
  return weight;
}

std::uint64_t hash_of(const Test& test) {
  std::uint64_t hash = 0;
  const auto mix = [&](std::uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  };
  for (const Statement& statement : test) {
    mix(static_cast<std::uint64_t>(statement.kind) + 1);
    mix(statement.is_call() ? statement.operation->id : statement.type->id);
    mix(statement.literal != nullptr ? statement.literal->id : statement.bits);
    for (const int input : statement.inputs()) mix(input);
    if (!statement.items) continue;
    for (const std::int64_t item : *statement.items) mix(item);
  }
  return hash;
}

}  // namespace joulegate::generator
