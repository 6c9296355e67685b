#include "generator/suite/realistic_inputs.hpp"

#include <algorithm>
#include <utility>

#include "generator/search/completion.hpp"
#include "generator/testcase/examples.hpp"
#include "generator/testcase/libraries.hpp"
#include "generator/testcase/roles.hpp"

namespace joulegate::generator {
namespace {

constexpr int serials_to_try = 7;
constexpr int most_choices = 3;
constexpr std::int64_t last_day_of_9999 = 2'932'896;
constexpr int room_for_an_example = 6;  // in statements

bool is_odd(const Items& text) {
  return std::ranges::any_of(text, [](std::int64_t letter) { return letter <= ' ' || letter > '~'; }) ||
         text.size() < 3;
}

// Gives the boxed number at `position` a value of its own, and the test's zeros too if asked.
Test with_id(Test test, int position, bool replaces_zeros) {
  constexpr std::int64_t id = 7;
  Statement& number = test[test[position].inputs()[0]];
  for (Statement& other : test) {
    if (replaces_zeros && other.kind == Statement::Kind::Number && other.type == number.type &&
        other.bits == 0)
      other.bits = id;
  }
  number.bits = id;
  return test;
}

class InputChooser {
 public:
  InputChooser(Test test, Catalog& catalog, const TryTest& try_test)
      : test_(std::move(test)),
        catalog_(catalog),
        types_(catalog.types()),
        try_test_(try_test),
        is_component_(catalog.wiring().constructor != nullptr) {}

  Test run() {
    if (!accept(test_)) return std::move(test_);
    for (int i = length(test_) - 2; i >= 0 && is_component_; i = std::min(i, length(test_) - 1) - 1)
      use_what_is_there(i);
    for (int i = length(test_) - 1; i >= 0; --i) part_shared_inputs(i);
    for (int i = length(test_) - 2; i >= 0; i = std::min(i, length(test_) - 1) - 1) replace_makeshift(i);
    for (std::size_t i = 0; i < trial_.unstubbed.size() && is_component_;) {
      i = add_answer(UnstubbedCall(trial_.unstubbed[i])) ? 0 : i + 1;
    }
    for (int i = length(test_) - 1; i >= 0 && is_component_; --i) fill_properties(i);
    for (int i = length(test_) - 2; i >= 0 && trial_.blanks > 0; --i) fill_collection(i);
    move_stubs_to_their_call();
    for (int i = 0; i < length(test_); ++i) {
      if (test_[i].kind == Statement::Kind::Text) choose_text(i);
      if (test_[i].kind == Statement::Kind::Number) choose_number(i);
    }
    return std::move(test_);
  }

 private:
  bool accept(Test candidate, bool must_fill_a_blank = false) {
    std::optional<Trial> trial = try_test_(candidate);
    if (!trial || (must_fill_a_blank && trial->blanks >= trial_.blanks)) return false;
    trial_ = std::move(*trial);
    test_ = std::move(candidate);
    return true;
  }

  // Any value of the type, which the later steps make fit its role.
  int add_some_value(Cursor& cursor, const Type* type, int choice = 0) {
    const auto call = [&](const Operation* factory) {
      Statement made{.kind = Statement::Kind::Call, .type = factory->result, .operation = factory};
      for (const Type* input : factory->inputs) {
        const int value = add_some_value(cursor, input);
        if (value == no_value) return no_value;
        if (const auto typical = example_number(*factory, made.input_count, 0))
          cursor.test[value].bits = *typical;
        made.add_input(value);
      }
      return cursor.add(std::move(made));
    };
    if (length(cursor.test) + 2 * room_for_an_example > max_statements ||
        (choice > 0 && (!type->is_class() || type->name.starts_with("java/"))))
      return no_value;
    if (type == types_.string() || type == types_.object())
      return cursor.add(text_statement(types_.string(), "a"));
    if (type->is_primitive())
      return cursor.add({.kind = Statement::Kind::Number,
                         .type = type,
                         .bits = is_floating(type->sort()) ? std::bit_cast<std::int64_t>(1.5) : 1});
    for (const Operation* field : catalog_.operations().fields()) {
      if (field->result == type) return Builder::add_field(cursor, *field);
    }
    const OperationList& makers = catalog_.producers(type);
    const bool is_value = is_immutable_in_jdk(type->name) || type->is("java/util/Date");
    const auto is_simple = [&](const Operation* maker) {
      return !maker->has_receiver && (maker->inputs.empty() || (is_value && is_jdk_name(maker->owner->name)));
    };
    OperationList simple;
    std::ranges::copy_if(makers, std::back_inserter(simple), is_simple);
    // Only an enum offers a real choice.
    if (std::cmp_greater_equal(choice, simple.size()) || simple[choice]->kind == Operation::Kind::StandIn ||
        (choice > 0 && simple[choice]->kind != Operation::Kind::GetStatic))
      return no_value;
    const int made = call(simple[choice]);
    if (made != no_value) add_element(cursor, made);
    return made;
  }

  // False unless it is a collection of the JDK.
  bool add_element(Cursor& cursor, int collection) {
    const Type* type = cursor.test[collection].type;
    if (!is_jdk_name(type->name) || !types_.classes().inherits(type->name, "java/util/Collection"))
      return false;
    const OperationList& adders = catalog_.modifiers(type);
    return !adders.empty() && adders[0]->inputs.size() == 2 &&
           add_plain_call(cursor, adders[0], {collection, add_some_value(cursor, adders[0]->inputs[1])}) !=
               no_value;
  }

  // An empty list that comes out empty shows nothing.
  void fill_collection(int position) {
    const auto fills_it = [&](const Statement& other) {
      return other.is(Operation::Kind::Method) && other.inputs()[0] == position;
    };
    if (!test_[position].is(Operation::Kind::Constructor) || std::ranges::any_of(test_, fills_it)) return;
    Test candidate = test_;
    Cursor cursor{candidate, position + 1};
    if (add_element(cursor, position)) accept(std::move(candidate), true);
  }

  // Later statements get `value` in place of the one at `position`.
  bool accept_in_place_of(int position, int value, Test candidate) {
    if (value == no_value) return false;
    for (Statement& later : candidate) std::ranges::replace(later.inputs(), position, value);
    candidate = without_statement(candidate, position);
    drop_unused_values(candidate);
    return accept(std::move(candidate));
  }

  // The set-up's object for a second one, and one answer for two.
  void use_what_is_there(int position) {
    Test candidate = test_;
    Statement& statement = candidate[position];
    if (statement.is(Operation::Kind::Stub) && statement.operation->reply == Reply::ReturnTwo) {
      const Operation& twice = *statement.operation;
      statement.operation = catalog_.operations().stub(*twice.method, Reply::Return, twice.inputs[1]);
      --statement.input_count;
      drop_unused_values(candidate);
      accept(std::move(candidate));
    } else if (statement.is_call() && statement.operation->repeats_fixture) {
      Cursor cursor{candidate, position};
      const int field = add_some_value(cursor, test_[position].type);
      accept_in_place_of(cursor.position, field, candidate);
    }
  }

  // So that a mock's null does not end up in what the test asserts.
  bool add_answer(const UnstubbedCall& call) {
    const Stubs* stubs = stubs_for(call, test_, catalog_);
    if (stubs == nullptr) return false;
    OperationList options;
    for (const Operation* stub : stubs->returning) {
      if (std::ranges::count(options, stub) == 0)
        options.insert(stub->reply == Reply::FirstArgument ? options.begin() : options.end(), stub);
    }
    return std::ranges::any_of(options, [&](const Operation* stub) {
      // A test that finds nothing says so, although that is the mock's own answer.
      const bool says_nothing_is_found =
          stub->inputs.back()->is("java/util/Optional") && stub == options.back();
      const bool gives_id = stub->member->name.ends_with("Id") &&
                            stub->member->descriptor.starts_with("()") &&
                            stub->inputs.back()->is("java/lang/Long");
      if (trial_.blanks == 0 && !says_nothing_is_found && !gives_id) return false;
      Test candidate = test_;
      Cursor cursor{candidate, call.statement};
      std::vector inputs{add_mock_of(call, cursor, catalog_.operations())};
      if (stub->inputs.size() > 1) inputs.push_back(add_some_value(cursor, stub->inputs[1]));
      if (add_plain_call(cursor, stub, inputs) == no_value) return false;
      if (!gives_id) return accept(std::move(candidate), !says_nothing_is_found);
      // The test may have relied on the mock's zero being equal to an id of its own.
      return accept(with_id(candidate, inputs[1], false)) || accept(with_id(candidate, inputs[1], true));
    });
  }

  // Where one value serves in two places, a swap of the two would not show.
  void part_shared_inputs(int position) {
    for (int input = test_[position].input_count - 1;
         input >= 0 && length(test_) + room_for_an_example < max_statements; --input) {
      const int value = test_[position].inputs()[input];
      int uses = 0;
      for (const Statement& other : test_)
        uses += static_cast<int>(std::ranges::count(other.inputs(), value));
      if (uses < 2 || !is_copyable(test_[value])) continue;
      Test candidate = test_;
      Cursor cursor{candidate, position};
      Statement copy = test_[value];
      for (std::uint8_t& part : copy.inputs()) part = cursor.add(test_[part]);
      const int made = cursor.add(std::move(copy));
      candidate[cursor.position].inputs()[input] = made;
      const int moved = cursor.position;
      if (accept(std::move(candidate))) position = moved;
    }
  }

  bool is_copyable(const Statement& value) const {
    const auto is_constant = [&](int input) { return test_[input].is_constant(); };
    return value.is_constant() ||
           (value.is(Operation::Kind::StaticMethod) && is_immutable_in_jdk(value.operation->owner->name) &&
            value.input_count > 0 && std::ranges::all_of(value.inputs(), is_constant));
  }

  // A null that does not matter, an amount without cents, an object where any would do, or a plain value that
  // the search happened to take from an earlier call.
  void replace_makeshift(int position) {
    const Statement& statement = test_[position];
    const auto uses_it = [&](const Statement& other) {
      return std::ranges::count(other.inputs(), position) > 0;
    };
    const bool is_borrowed = statement.is(Operation::Kind::Method) &&
                             !is_jdk_name(statement.operation->owner->name) &&
                             (statement.type->is_primitive() || is_immutable_in_jdk(statement.type->name)) &&
                             std::ranges::any_of(test_, uses_it);
    const bool is_odd_amount = statement.type->is("java/math/BigDecimal") && statement.input_count == 1 &&
                               !statement.operation->has_receiver &&
                               is_jdk_name(statement.operation->owner->name);
    const auto takes_it_as_object = [&](const Statement& other) {
      for (int i = 0; i < other.input_count; ++i) {
        if (other.inputs()[i] == position && other.input_type(i) != types_.object()) return false;
      }
      return true;
    };
    const bool is_any_object = is_component_ && statement.is_call() && std::ranges::any_of(test_, uses_it) &&
                               !statement.is(Operation::Kind::GetStatic) &&
                               std::ranges::all_of(test_, takes_it_as_object);
    if (statement.kind != Statement::Kind::Null && !is_borrowed && !is_odd_amount && !is_any_object) return;
    Test candidate = test_;
    Cursor cursor{candidate, position};
    const int value = add_some_value(cursor, is_any_object ? types_.object() : statement.type);
    accept_in_place_of(cursor.position, value, candidate);
  }

  // So that the objects are complete before they are handed out.
  void move_stubs_to_their_call() {
    Test candidate = test_;
    const auto calls_subject = [&](const Statement& each) {
      return each.is_call() && each.operation->uses_member() &&
             each.operation->through->is(catalog_.family()[0]->name);
    };
    for (int i = length(candidate) - 3; i >= 0; --i) {
      for (int at = i; at + 2 < length(candidate) && candidate[at].is(Operation::Kind::Stub); ++at) {
        if (calls_subject(candidate[at + 1]) || candidate[at + 1].is(Operation::Kind::Stub)) break;
        std::swap(candidate[at], candidate[at + 1]);
        for (Statement& later : candidate) std::ranges::replace(later.inputs(), at + 1, at);
      }
    }
    if (hash_of(candidate) != hash_of(test_)) accept(std::move(candidate));
  }

  // Sets what the code reads of an object and would pass on as null.
  void fill_properties(int object) {
    if (!test_[object].is(Operation::Kind::Constructor)) return;
    for (const Operation* setter : catalog_.setters(test_[object].type, catalog_.usage_of(test_))) {
      const auto sets_it = [&](const Statement& other) {
        return other.operation == setter && other.inputs()[0] == object;
      };
      if (trial_.blanks == 0 || setter->inputs.size() != 2 || std::ranges::any_of(test_, sets_it)) continue;
      for (int choice = 0; choice < most_choices; ++choice) {
        Test candidate = test_;
        Cursor cursor{candidate, object + 1};
        const int value = add_some_value(cursor, setter->inputs[1], choice);
        if (add_plain_call(cursor, setter, {object, value}) == no_value || accept(std::move(candidate), true))
          break;
      }
    }
  }

  bool is_taken(int position, const Statement& wanted) const {
    return std::any_of(test_.begin(), test_.begin() + position, [&](const Statement& other) {
      return other.kind == wanted.kind &&
             (wanted.items ? *other.items == *wanted.items : other.bits == wanted.bits);
    });
  }

  // Equal literals may have to stay equal, so they are also tried together.
  bool accept_literal(int position, const Statement& wanted) {
    Test candidate = test_;
    candidate[position] = wanted;
    if (accept(candidate)) return true;
    bool has_twin = false;
    for (int i = position + 1; i < length(test_) && wanted.items; ++i) {
      if (test_[i].kind != wanted.kind || *test_[i].items != *test_[position].items) continue;
      candidate[i] = wanted;
      has_twin = true;
    }
    return has_twin && accept(std::move(candidate));
  }

  void choose_text(int position) {
    const std::string role = role_of(test_, position);
    if (!is_component_ && role.size() < 3) return;
    for (int serial = 0; serial < serials_to_try; ++serial) {
      const std::string text = example_text(role, serial);
      Statement wanted = test_[position];
      wanted.items = std::make_shared<const Items>(text.begin(), text.end());
      if (is_taken(position, wanted)) continue;
      if (*wanted.items == *test_[position].items || accept_literal(position, wanted) ||
          test_[position].items->empty())
        return;
      // The test may be about white space or case.
      std::string shouted = text;
      std::ranges::transform(text, shouted.begin(),
                             [](unsigned char letter) { return std::toupper(letter); });
      for (const std::string& variant : {" " + text + " ", shouted}) {
        wanted.items = std::make_shared<const Items>(variant.begin(), variant.end());
        if (is_odd(*test_[position].items) && accept_literal(position, wanted)) return;
      }
      return fill_fields(position);
    }
  }

  // The minimiser leaves ";0" of a record. Its empty fields get a word, and its zeros another number.
  void fill_fields(int position) {
    const auto is_separator = [](std::int64_t letter) {
      return letter == ';' || letter == ',' || letter == '|' || letter == '\t';
    };
    if (std::ranges::none_of(*test_[position].items, is_separator)) return;
    for (auto at = std::ssize(*test_[position].items); at >= 0 && trial_.blanks > 0; --at) {
      Items text = *test_[position].items;
      if (at > 0 && !is_separator(text[at - 1])) continue;
      const bool is_empty = at == std::ssize(text) || is_separator(text[at]);
      if (!is_empty && text[at] != '0') continue;
      const std::string start = is_empty ? example_text("", static_cast<int>(at)) : std::to_string(at + 1);
      text.insert(text.begin() + at, start.begin(), start.end());
      Test candidate = test_;
      candidate[position] = text_statement(types_.string(), std::move(text));
      accept(std::move(candidate), true);
    }
  }

  void choose_number(int position) {
    const Statement& number = test_[position];
    const auto user = std::ranges::find_if(test_, [&](const Statement& other) {
      return other.is_call() && std::ranges::count(other.inputs(), position) > 0;
    });
    if (user == test_.end() || (number.type->sort() != 'I' && number.type->sort() != 'J')) return;
    const Operation& factory = *user->operation;
    const auto input = static_cast<int>(std::ranges::find(user->inputs(), position) - user->inputs().begin());
    const std::string role = role_of(test_, position);
    if (factory.member->name == "ofEpochDay" && number.bits > last_day_of_9999) {
      Statement wanted = number;
      wanted.bits = last_day_of_9999;
      accept_literal(position, wanted);
    }
    for (int serial = 0; serial < serials_to_try; ++serial) {
      Statement wanted = test_[position];
      const std::optional<std::int64_t> typical = example_number(factory, input, serial);
      // Zero hides a wrong sum, and looks like a value that was never set.
      const std::int64_t small = wanted.bits == 0 && is_component_ ? 1 : wanted.bits;
      const std::int64_t other = small > 0 && small < serials_to_try ? small + serial : wanted.bits;
      wanted.bits = typical ? *typical : example_number(role, serial).value_or(other);
      const bool is_always_the_same = typical && typical == example_number(factory, input, serial + 1);
      if (is_taken(position, wanted) && !is_always_the_same) continue;
      if (wanted.bits == test_[position].bits || accept_literal(position, wanted) || !typical ||
          is_always_the_same)
        return;
    }
  }

  Test test_;
  Catalog& catalog_;
  Types& types_;
  const TryTest& try_test_;
  bool is_component_;
  Trial trial_;
};

}  // namespace

Test with_realistic_inputs(Test test, Catalog& catalog, const TryTest& try_test) {
  return InputChooser(std::move(test), catalog, try_test).run();
}

}  // namespace joulegate::generator
