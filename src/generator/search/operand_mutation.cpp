#include "generator/search/operand_mutation.hpp"

#include <algorithm>
#include <bit>

#include "generator/search/encoded_numbers.hpp"

namespace joulegate::generator {
namespace {

// A number, an item of a string or an array, or its length.
struct Place {
  static constexpr int whole_value = -1, size = -2;

  int statement = no_place;
  int item = whole_value;

  static constexpr int no_place = -1;
};

void edit_items(Statement& statement, const auto& edit) {
  Items items = *statement.items;
  edit(items);
  if (items.size() > longest_items) items.resize(longest_items);
  for (std::int64_t& value : items) value = narrowed(item_sort(statement), value);
  statement.items = std::make_shared<const Items>(std::move(items));
}

double as_real(char sort, std::int64_t bits) {
  return is_floating(sort) ? std::bit_cast<double>(bits) : static_cast<double>(bits);
}

// One of the places whose value `accepts` likes, each with the same chance.
Place pick_place(const Test& test, Random& random, const auto& accepts) {
  Place chosen;
  int seen = 0;
  const auto offer = [&](Place place, char sort, std::int64_t bits) {
    if (accepts(sort, bits) && random.below(++seen) == 0) chosen = place;
  };
  for (int i = 0; i < length(test); ++i) {
    if (!test[i].is_literal()) continue;
    const char sort = item_sort(test[i]);
    if (!test[i].items) {
      offer({i}, sort, test[i].bits);
      continue;
    }
    const Items& items = *test[i].items;
    offer({i, Place::size}, 'I', static_cast<std::int64_t>(items.size()));
    for (std::size_t j = 0; j < items.size(); ++j) offer({i, static_cast<int>(j)}, sort, items[j]);
  }
  return chosen;
}

std::int64_t shifted(char sort, std::int64_t bits, std::int64_t whole_step, double real_step) {
  if (is_floating(sort))
    return narrowed(sort, std::bit_cast<std::int64_t>(std::bit_cast<double>(bits) + real_step));
  return narrowed(sort, static_cast<std::int64_t>(static_cast<std::uint64_t>(bits) +
                                                  static_cast<std::uint64_t>(whole_step)));
}

void shift(Test& test, Place place, std::int64_t whole_step, double real_step, Random& random) {
  Statement& statement = test[place.statement];
  const char sort = item_sort(statement);
  if (place.item == Place::whole_value) {
    const std::int64_t unit = time_unit_for(statement, random);
    const bool is_near = whole_step > -100'000 && whole_step < 100'000;
    statement.bits = shifted(sort, statement.bits, is_near ? whole_step * unit : whole_step, real_step);
    return;
  }
  edit_items(statement, [&](Items& items) {
    if (place.item == Place::size) {
      const auto limit = static_cast<std::int64_t>(longest_items);
      const std::int64_t size =
          static_cast<std::int64_t>(items.size()) + std::clamp(whole_step, -limit, limit);
      const std::int64_t filler = items.empty() ? (sort == 'C' ? 'a' : 0) : random.pick(items);
      items.resize(std::clamp<std::int64_t>(size, 0, limit), filler);
      return;
    }
    const std::int64_t value = shifted(sort, items[place.item], whole_step, real_step);
    // A parser that has read up to here may want the character in addition.
    if (random.chance(0.3)) {
      items.insert(items.begin() + place.item + random.below(2), value);
    } else {
      items[place.item] = value;
    }
  });
}

bool apply_numbers(Test& test, bool is_real, const Operands& operands, Random& random) {
  // A stored checksum is as often on the right of a comparison as on the left.
  const bool is_reversed = random.chance(0.35);
  if (!is_real && random.chance(0.5)) {
    const auto [one, other] =
        is_reversed ? std::pair(operands.right, operands.left) : std::pair(operands.left, operands.right);
    if (replace_encoded_number(test, one, other, random) || replace_encoded_number(test, other, one, random))
      return true;
  }
  const std::int64_t from = is_reversed ? operands.right : operands.left;
  const std::int64_t to = is_reversed ? operands.left : operands.right;
  const char kind = is_real ? 'D' : 'J';
  const int beyond = random.chance(0.6) ? 0 : random.between(-1, 1);
  double real_step = as_real(kind, to) - as_real(kind, from) + beyond * (is_real ? random.fraction() : 1);
  auto whole_step =
      static_cast<std::int64_t>(static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from) + beyond);
  if (is_real) whole_step = std::abs(real_step) < 1e18 ? static_cast<std::int64_t>(real_step) : 0;

  Place place = pick_place(test, random, [&](char sort, std::int64_t bits) {
    if (is_real || is_floating(sort)) return as_real(sort, bits) == as_real(kind, from);
    return sort != 'Z' && (bits == from || (sort == 'B' && (bits & 0xff) == from));
  });
  if (place.statement == Place::no_place || random.chance(0.3)) {
    // The operand was computed, perhaps as a sum or a difference of some value.
    const Place anywhere = pick_place(test, random, [](char sort, std::int64_t) { return sort != 'Z'; });
    if (anywhere.statement == Place::no_place) return false;
    place = {random.below(test.size())};
    if (!test[place.statement].is_literal() || random.chance(0.3)) place = anywhere;
    if (test[place.statement].items && place.item == Place::whole_value) place.item = Place::size;
    if (test[place.statement].items && !is_real && random.chance(0.4)) {
      edit_items(test[place.statement], [&](Items& items) {
        items.insert(random.chance(0.5) ? items.end() : items.begin() + random.below(items.size() + 1), to);
      });
      return true;
    }
    if (random.chance(0.3)) {
      whole_step = static_cast<std::int64_t>(0 - static_cast<std::uint64_t>(whole_step));
      real_step = -real_step;
    }
  }
  shift(test, place, whole_step, real_step, random);
  return true;
}

bool apply_texts(Test& test, const Operands& operands, Random& random) {
  const bool is_reversed = random.chance(0.25);
  const std::u16string& from = is_reversed ? operands.wanted : operands.actual;
  const std::u16string& to = is_reversed ? operands.actual : operands.wanted;
  const auto is_same_letter = [](std::int64_t a, std::int64_t b) {
    return a == b || (a < 0 && (a & 0xff) == b) || (a >= 'A' && (a ^ b) == 32);
  };
  int chosen = Place::no_place;
  int best = 0;
  for (int i = 0; i < length(test); ++i) {
    if (!test[i].items || (item_sort(test[i]) != 'C' && item_sort(test[i]) != 'B')) continue;
    const bool holds_it = from.empty() ? test[i].items->empty()
                                       : !std::ranges::search(*test[i].items, from, is_same_letter).empty();
    const int score = 1 + random.below(100) + (holds_it ? 80 : 0);
    if (score > best) {
      chosen = i;
      best = score;
    }
  }
  if (chosen == Place::no_place) return false;
  edit_items(test[chosen], [&](Items& items) {
    const auto found = std::ranges::search(items, from, is_same_letter);
    auto first = found.empty() ? items.begin() + random.below(items.size() + 1) : found.begin();
    auto last = found.empty() ? first : found.end();
    const int choice = random.below(8);
    if (choice == 0) last = first;
    if (choice == 1) first = last;
    if (choice == 2) std::tie(first, last) = std::pair(items.begin(), items.end());
    items.insert(items.erase(first, last), to.begin(), to.end());
  });
  return true;
}

}  // namespace

bool apply_operands(Test& test, OperandKind kind, const Operands& operands, Random& random) {
  if (kind == OperandKind::None || test.empty()) return false;
  if (kind == OperandKind::Text) return apply_texts(test, operands, random);
  return apply_numbers(test, kind == OperandKind::Floating, operands, random);
}

}  // namespace joulegate::generator
