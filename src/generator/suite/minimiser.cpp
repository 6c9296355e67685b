#include "generator/suite/minimiser.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "generator/search/values.hpp"
#include "generator/testcase/examples.hpp"
#include "generator/testcase/files.hpp"

namespace joulegate::generator {
namespace {

constexpr int most_tries = 400;
constexpr int most_simplified_items = 24;
constexpr int longest_plain_array = 8;
constexpr std::int64_t earliest_typical_time = 10'000;  // in days, seconds or milliseconds

std::int64_t number_of(char sort, int value) {
  return narrowed(sort, is_floating(sort) ? std::bit_cast<std::int64_t>(static_cast<double>(value)) : value);
}

// Numbers of the same size that are easier to read, the roundest first.
std::vector<std::int64_t> rounded_forms(char sort, std::int64_t bits) {
  const double value = is_floating(sort) ? std::bit_cast<double>(bits) : static_cast<double>(bits);
  const double size = std::abs(value);
  if (sort == 'C' || std::isnan(size) || size <= 1e-6 || size >= 1e18) return {};
  const double unit = std::pow(10, std::floor(std::log10(size)));
  std::vector<std::int64_t> forms;
  for (const double digit : {1.0, 10.0, std::floor(size / unit), std::ceil(size / unit)}) {
    const double form = std::copysign(unit < 1 ? digit / std::round(1 / unit) : digit * unit, value);
    const auto exact =
        is_floating(sort) ? std::bit_cast<std::int64_t>(form) : static_cast<std::int64_t>(form);
    if (is_floating(sort) || narrowed(sort, exact) == exact) forms.push_back(narrowed(sort, exact));
  }
  return forms;
}

// The later statements use the call's first input in place of its result.
Test bypassed(Test test, int position) {
  const int receiver = test[position].inputs()[0];
  for (Statement& later : test) std::ranges::replace(later.inputs(), position, receiver);
  return test;
}

class Minimiser {
 public:
  Minimiser(Test test, const std::function<bool(Test&)>& still_works)
      : test_(std::move(test)), still_works_(still_works) {}

  Test run() {
    if (test_.empty()) return {};
    drop_unused_values(test_);
    if (Test slice = slice_for(test_, length(test_) - 1); slice.size() < test_.size())
      accept(std::move(slice));
    remove_statements();
    for (int i = length(test_) - 2; i > 0; i = std::min(i, length(test_) - 1) - 1) use_earlier_object(i);
    use_other_receiver();
    for (int i = 0; i < length(test_); ++i) {
      if (test_[i].items) shorten_items(i);
      if (test_[i].items) simplify_items(i);
      if (test_[i].kind == Statement::Kind::Number) simplify_number(i);
    }
    // Simpler values may need less around them.
    if (std::ranges::count_if(test_, &Statement::is_call) > 2) remove_statements();
    for (int i = 0; i < length(test_); ++i) use_receiver_for_result(i);
    return std::move(test_);
  }

 private:
  bool accept(Test candidate) {
    drop_unused_values(candidate);
    if (candidate.empty() || ++tries_ > most_tries || !still_works_(candidate)) return false;
    test_ = std::move(candidate);
    return true;
  }

  // The statements keep their positions.
  bool accept_change(int position, const auto& change) {
    Test candidate = test_;
    change(candidate[position]);
    if (++tries_ > most_tries || !still_works_(candidate) || candidate.size() != test_.size()) return false;
    test_ = std::move(candidate);
    return true;
  }

  void remove_statements() {
    for (int i = length(test_) - 1; i >= 0; i = std::min(i, length(test_)) - 1) {
      if (test_[i].is_call() && !accept(without_statement(test_, i))) skip_over(i);
      while (i < length(test_) && test_[i].kind == Statement::Kind::Array && test_[i].input_count > 0) {
        Test candidate = test_;
        --candidate[i].input_count;
        if (!accept(std::move(candidate))) break;
      }
    }
  }

  // In a chain of calls, the next one may do as well on this call's receiver.
  void skip_over(int position) {
    const Statement& link = test_[position];
    if (link.input_count == 0 || test_[link.inputs()[0]].type != link.type) return;
    if (test_[link.inputs()[0]].kind != Statement::Kind::Null)
      accept(without_statement(bypassed(test_, position), position));
  }

  // A call may only hand back an object that the test has made itself.
  void use_earlier_object(int position) {
    if (!test_[position].is(Operation::Kind::Method)) return;
    for (int earlier = position - 1; earlier >= 0; --earlier) {
      if (!test_[earlier].is(Operation::Kind::Constructor) || test_[earlier].type != test_[position].type)
        continue;
      Test candidate = test_;
      for (Statement& later : candidate) std::ranges::replace(later.inputs(), position, earlier);
      if (hash_of(candidate) == hash_of(test_) || accept(without_statement(candidate, position))) return;
    }
  }

  // The last call may do as well on the object that the test is really about.
  void use_other_receiver() {
    if (!test_.back().is(Operation::Kind::Method)) return;
    const int receiver = test_.back().inputs()[0];
    for (int other = 0; other + 1 < length(test_); ++other) {
      if (other == receiver || !test_[other].is(Operation::Kind::Constructor) ||
          test_[other].type != test_[receiver].type)
        continue;
      Test candidate = test_;
      candidate.back().inputs()[0] = other;
      if (accept(without_statement(candidate, receiver))) return remove_statements();
    }
  }

  // A call that returns `this`, or the path that it has written to, needs no second variable.
  void use_receiver_for_result(int position) {
    const Statement& link = test_[position];
    if (!link.is_call()) return;
    const bool writes_file = link.is(Operation::Kind::StaticMethod) &&
                             is_file_writer(link.operation->owner->name, link.operation->member->name);
    if (!(link.operation->has_receiver || writes_file) || test_[link.inputs()[0]].type != link.type) return;
    Test candidate = bypassed(test_, position);
    if (hash_of(candidate) != hash_of(test_)) accept(std::move(candidate));
  }

  bool accept_items(int position, Items items) {
    return accept_change(position, [&](Statement& literal) {
      literal.items = std::make_shared<const Items>(std::move(items));
    });
  }

  // Whole members of a JSON object or a list, so that no stump of one is left.
  void remove_listed_parts(int position) {
    for (int start = static_cast<int>(test_[position].items->size()) - 1; start >= 0; --start) {
      Items items = *test_[position].items;
      if (std::cmp_greater_equal(start, items.size()) || (items[start] != ',' && items[start] != '{'))
        continue;
      const auto end = std::find_if(items.begin() + start + 1, items.end(),
                                    [](std::int64_t letter) { return letter == ',' || letter == '}'; });
      if (end == items.end() || (items[start] == '{' && *end != ',')) continue;
      const int first = items[start] == '{' ? 1 : 0;
      items.erase(items.begin() + start + first, end + first);
      accept_items(position, std::move(items));
    }
  }

  // One item stays if there were any: an empty input is a case of its own, and tells less.
  void shorten_items(int position) {
    const auto size = [&] { return static_cast<int>(test_[position].items->size()); };
    if (test_[position].kind == Statement::Kind::Text) remove_listed_parts(position);
    for (int chunk = size() / 2; chunk >= std::max(1, size() / 16); chunk /= 2) {
      for (int end = size(); end >= chunk && size() > chunk; end -= chunk) {
        Items items = *test_[position].items;
        items.erase(items.begin() + end - chunk, items.begin() + end);
        accept_items(position, std::move(items));
      }
    }
  }

  // What does not matter becomes "abc" or 1, 2, 3, so that what does stands out.
  void simplify_items(int position) {
    const char sort = item_sort(test_[position]);
    const auto size = static_cast<int>(test_[position].items->size());
    if (sort == 'C' && size > most_simplified_items) {
      Items items = *test_[position].items;
      std::ranges::replace_if(items, [](std::int64_t item) { return item < ' ' || item > '~'; }, '?');
      if (items != *test_[position].items) accept_items(position, std::move(items));
    }
    // Where only the length matters, the source says `new byte[40]`.
    const bool is_long_array =
        test_[position].kind == Statement::Kind::NumberArray && size > longest_plain_array;
    if (is_long_array && accept_items(position, Items(size))) return;
    if (sort == 'Z' || size > most_simplified_items) return;
    const auto accept_plain = [&](int first, int last) {
      Items items = *test_[position].items;
      for (int i = first; i < last; ++i) {
        if (sort == 'C' || items[i] != 0) items[i] = sort == 'C' ? 'a' + i : number_of(sort, i + 1);
      }
      return items == *test_[position].items || accept_items(position, std::move(items));
    };
    if (accept_plain(0, size)) return;
    for (int i = 0; i < size; ++i) {
      // Letters that belong to a word are left, as half a word reads worse than the whole.
      const std::int64_t item = (*test_[position].items)[i];
      if (sort != 'C' || item > 'z' || std::isalpha(static_cast<int>(item)) == 0) accept_plain(i, i + 1);
    }
  }

  // A time of our age stays one, as round as it can be. Returns whether the number is such a time.
  bool simplify_time(int position) {
    const std::int64_t bits = test_[position].bits;
    const auto is_user = [&](const Statement& other) {
      return other.is_call() && other.input_count == 1 && other.inputs()[0] == position;
    };
    const auto user = std::ranges::find_if(test_, is_user);
    const std::int64_t typical = user != test_.end() ? example_number(*user->operation, 0, 0).value_or(0) : 0;
    if (typical < earliest_typical_time || bits < typical / 2 || bits > 2 * typical) return false;
    const std::int64_t day = typical - example_number(*user->operation, 0, 1).value_or(0);
    for (const std::int64_t unit : {typical, 10 * day, day, day / 24}) {
      const std::int64_t rounded = unit == 0 ? bits : typical + (bits - typical) / unit * unit;
      if (rounded == bits || accept_change(position, [&](Statement& literal) { literal.bits = rounded; }))
        break;
    }
    return true;
  }

  // Zero comes late, as it hides a wrong sum or product.
  void simplify_number(int position) {
    const char sort = test_[position].type->sort();
    const std::int64_t bits = test_[position].bits;
    if (sort == 'Z' && bits != 0) accept_change(position, [](Statement& literal) { literal.bits = 0; });
    if (sort == 'Z' || (bits == 0 && sort != 'C')) return;
    if (simplify_time(position)) return;
    std::vector<std::int64_t> candidates;
    for (const int plain :
         sort == 'C' ? std::vector<int>{'a', 'b'} : std::vector{1, 2, -1, 3, 0, 10, 100, 1000}) {
      candidates.push_back(number_of(sort, plain));
    }
    std::ranges::copy(rounded_forms(sort, bits), std::back_inserter(candidates));
    for (const std::int64_t candidate : candidates) {
      if (candidate == bits || accept_change(position, [&](Statement& literal) { literal.bits = candidate; }))
        return;
    }
  }

  Test test_;
  const std::function<bool(Test&)>& still_works_;
  int tries_ = 0;
};

}  // namespace

Test minimise(Test test, const std::function<bool(Test&)>& still_works) {
  return Minimiser(std::move(test), still_works).run();
}

}  // namespace joulegate::generator
