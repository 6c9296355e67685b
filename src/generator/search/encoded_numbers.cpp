#include "generator/search/encoded_numbers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/search/values.hpp"

namespace joulegate::generator {
namespace {

struct Encoding {
  Items from;
  Items to;
};

// With or without a sign.
bool fits_bytes(std::int64_t number, int count) {
  return count == 8 ||
         (number >= -(std::int64_t{1} << (8 * count - 1)) && number < std::int64_t{1} << (8 * count));
}

Items bytes_of(std::int64_t number, int count, bool is_big_endian) {
  Items bytes;
  for (int i = 0; i < count; ++i) bytes.push_back(narrowed('B', number >> (8 * i)));
  if (is_big_endian) std::ranges::reverse(bytes);
  return bytes;
}

void add_binary(std::int64_t from, std::int64_t to, std::vector<Encoding>& encodings) {
  for (const int count : {2, 4, 8}) {
    if (!fits_bytes(from, count) || !fits_bytes(to, count)) continue;
    for (const bool is_big_endian : {true, false})
      encodings.push_back({bytes_of(from, count, is_big_endian), bytes_of(to, count, is_big_endian)});
  }
}

// A field often has a fixed width, so a shorter number gets zeros, and a longer one takes their place.
void add_digits(std::string from, std::string to, std::vector<Encoding>& encodings) {
  const auto add = [&] { encodings.push_back({{from.begin(), from.end()}, {to.begin(), to.end()}}); };
  add();
  if (from.size() == to.size() || from.starts_with('-') || to.starts_with('-')) return;
  std::string& shorter = from.size() < to.size() ? from : to;
  shorter.insert(0, std::max(from.size(), to.size()) - shorter.size(), '0');
  add();
}

}  // namespace

bool replace_encoded_number(Test& test, std::int64_t from, std::int64_t to, Random& random) {
  std::vector<Encoding> encodings;
  add_digits(std::to_string(from), std::to_string(to), encodings);
  if (from > 9 || to > 9) {
    add_digits(fmt::format("{:x}", from), fmt::format("{:x}", to), encodings);
    add_digits(fmt::format("{:X}", from), fmt::format("{:X}", to), encodings);
  }
  const std::size_t for_text = encodings.size();
  add_binary(from, to, encodings);

  struct {
    Statement* statement = nullptr;
    const Encoding* encoding = nullptr;
    std::ptrdiff_t offset = 0;
  } chosen;
  int weight = 0;
  for (Statement& statement : test) {
    const char sort = statement.items ? item_sort(statement) : 'V';
    for (const Encoding& encoding : std::span(encodings).first(sort == 'B'   ? encodings.size()
                                                               : sort == 'C' ? for_text
                                                                             : 0)) {
      const Items& items = *statement.items;
      // A long match is less likely to be chance.
      const auto own = static_cast<int>(encoding.from.size() * encoding.from.size());
      for (auto at = items.begin();
           (at = std::search(at, items.end(), encoding.from.begin(), encoding.from.end())) != items.end();
           ++at) {
        weight += own;
        if (random.below(weight) < own) chosen = {&statement, &encoding, at - items.begin()};
      }
    }
  }
  if (chosen.statement == nullptr ||
      chosen.statement->items->size() + chosen.encoding->to.size() > longest_items)
    return false;
  Items items = *chosen.statement->items;
  const auto first = items.begin() + chosen.offset;
  items.insert(items.erase(first, first + std::ssize(chosen.encoding->from)), chosen.encoding->to.begin(),
               chosen.encoding->to.end());
  chosen.statement->items = std::make_shared<const Items>(std::move(items));
  return true;
}

}  // namespace joulegate::generator
