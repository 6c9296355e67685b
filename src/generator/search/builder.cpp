#include "generator/search/builder.hpp"

#include <algorithm>

#include "generator/testcase/examples.hpp"
#include "generator/testcase/files.hpp"
#include "generator/testcase/libraries.hpp"
#include "generator/testcase/roles.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

using Kind = Statement::Kind;

constexpr int deepest = 6;
constexpr int crowded = max_statements - 40;  // past this, only what an open call still needs is added
constexpr std::size_t shelf_size = 12;
constexpr int longest_shelved = 24;
constexpr int timeouts_until_ban = 2;

bool is_plain(const Type* type) {
  return type->is_primitive() || type->is("java/lang/String") ||
         (type->is_array() && type->element()->is_primitive());
}

// A collaborator is no datum, and nor are a file's options or what a list's `add` returns.
bool may_serve_as(const Statement& earlier, const Type* type) {
  if (earlier.kind == Kind::Null ||
      (earlier.kind == Kind::Array && earlier.type->element()->is("java/nio/file/OpenOption")))
    return false;
  if (type->is("java/lang/Object")) return !earlier.is_mock() && !earlier.is(Operation::Kind::Fixture);
  return !type->is_primitive() || !earlier.is(Operation::Kind::Method) ||
         !is_jdk_name(earlier.operation->owner->name);
}

bool is_reflected_member(const Type* type) {
  return type->is("java/lang/reflect/Method") || type->is("java/lang/reflect/Field") ||
         type->is("java/lang/reflect/Constructor");
}

}  // namespace

int add_plain_call(Cursor& cursor, const Operation* operation, const std::vector<int>& inputs) {
  if (operation == nullptr || std::ranges::count(inputs, no_value) > 0 ||
      length(cursor.test) >= max_statements)
    return no_value;
  Statement call{.kind = Statement::Kind::Call, .type = operation->result, .operation = operation};
  for (const int input : inputs) call.add_input(input);
  return cursor.add(std::move(call));
}

Builder::Builder(Catalog& catalog, Values& values, Random& random, std::set<std::uint64_t> banned)
    : catalog_(catalog),
      types_(catalog.types()),
      values_(values),
      random_(random),
      usage_(&catalog.usage()),
      banned_(std::move(banned)) {}

Builder::Record& Builder::record(const Operation& operation) {
  if (static_cast<std::size_t>(operation.id) >= records_.size()) records_.resize(operation.id + 1);
  Record& found = records_[operation.id];
  if (found.is_checked) return found;
  found = {.is_checked = true, .is_banned = banned_.contains(stable_hash(operation.key))};
  for (int i = 0; std::cmp_less(i, operation.inputs.size()); ++i) {
    const std::string role = operation.inputs[i] != types_.string()    ? ""
                             : operation.owner->name == "java/net/URI" ? "uri"
                                                                       : role_of(operation, i);
    found.typical_roles.push_back(has_typical_text(role) ? role : "");
  }
  return found;
}

const Operation* Builder::pick(const OperationList& operations, int depth) {
  const Operation* best = nullptr;
  double best_score = 0;
  for (int draw = 0; draw < 3 + depth && !operations.empty(); ++draw) {
    const Operation* candidate = random_.pick(operations);
    const Record& past = record(*candidate);
    // The deeper in, the more it counts that an operation needs few other objects.
    const auto objects =
        std::ranges::count_if(candidate->inputs, [](const Type* input) { return !is_plain(input); });
    const double promise = 0.05 + (past.successes + 1) / (past.attempts + 1);
    // Fixed answers make a poor object and endless loops, so a wide stand-in is for when real ones fail.
    const auto answers = static_cast<double>(std::max<std::size_t>(candidate->stand_in_methods.size(), 1));
    const double burden = answers * (1 + 0.15 * depth * static_cast<double>(objects));
    const double score = past.is_banned ? 0 : random_.fraction() * promise / burden;
    if (score > best_score) {
      best = candidate;
      best_score = score;
    }
  }
  return best;
}

void Builder::focus_on(const Statement& call) {
  if (call.is_call() && catalog_.wiring().constructor != nullptr)
    usage_ = &catalog_.usage_of(*call.operation);
}

int Builder::add_example(Cursor& cursor, const Operation& operation, int input) {
  const Type* type = operation.inputs[input];
  if (length(cursor.test) >= max_statements) return no_value;
  if (const std::string& role = record(operation).typical_roles[input];
      !role.empty() && random_.chance(0.4)) {
    const std::string text = example_text(role, random_.below(2));
    return cursor.add(text_statement(type, text));
  }
  const bool is_factory =
      type->is_primitive() && !operation.has_receiver && example_number(operation, input, 0);
  if (!is_factory || !random_.chance(0.7)) return no_value;
  return cursor.add({.kind = Kind::Number,
                     .type = type,
                     .bits = example_number(operation, input, random_.below(4)).value_or(0)});
}

int Builder::add_field(Cursor& cursor, const Operation& field) {
  for (int i = 0; i < cursor.position; ++i) {
    if (cursor.test[i].operation == &field) return i;
  }
  return length(cursor.test) < max_statements
             ? cursor.add({.kind = Kind::Call, .type = field.result, .operation = &field})
             : no_value;
}

// A test builds a subject of its own only to give it other settings.
int Builder::take_from_fixture(Cursor& cursor, const Type* type) {
  const Operation* found = nullptr;
  int seen = 0;
  for (const Operation* field : catalog_.operations().fields()) {
    if (types_.is_assignable(field->result, type) && random_.below(++seen) == 0) found = field;
  }
  if (found == nullptr || !catalog_.substitutes(type).empty()) return no_value;
  const Test& set_up = found->fixture->set_up;
  const Statement& made = set_up[found->index];
  const bool is_only_choice =
      made.type->is(catalog_.family()[0]->name) &&
      std::ranges::all_of(made.inputs(), [&](int input) { return set_up[input].is_mock(); });
  return is_only_choice || random_.chance(made.is_mock() ? 0.9 : 0.75) ? add_field(cursor, *found) : no_value;
}

int Builder::add_call(Cursor& cursor, const Operation& operation, int depth, int receiver) {
  if (length(cursor.test) >= crowded || record(operation).is_banned) return no_value;
  Statement call{.kind = Kind::Call, .type = operation.result, .operation = &operation};
  if (depth == 0 && receiver == no_value) focus_on(call);
  for (std::size_t i = 0; i < operation.inputs.size(); ++i) {
    const bool is_receiver = i == 0 && operation.has_receiver;
    int input = is_receiver ? receiver : no_value;
    if (is_receiver && input == no_value && random_.chance(0.9)) input = reuse(cursor, operation.inputs[0]);
    if (input == no_value) input = add_example(cursor, operation, static_cast<int>(i));
    if (input == no_value) input = provide(cursor, operation.inputs[i], depth + 1, !is_receiver);
    if (input == no_value) return no_value;
    call.add_input(input);
  }
  if (length(cursor.test) >= max_statements) return no_value;
  const int result = cursor.add(std::move(call));
  const Operation* consumer = depth == 0 ? catalog_.consumer(operation.result) : nullptr;
  if (consumer != nullptr && random_.chance(0.8)) add_call(cursor, *consumer, 1, result);
  return result;
}

int Builder::reuse(const Cursor& cursor, const Type* type) {
  int found = no_value;
  for (int i = 0, seen = 0; i < cursor.position; ++i) {
    const Statement& earlier = cursor.test[i];
    if (may_serve_as(earlier, type) && types_.is_assignable(earlier.type, type) && random_.below(++seen) == 0)
      found = i;
  }
  return found;
}

int Builder::provide(Cursor& cursor, const Type* type, int depth, bool may_be_null) {
  if (length(cursor.test) >= max_statements) return no_value;
  may_be_null = may_be_null && !type->is_primitive();
  int value = type->is_class() ? take_from_fixture(cursor, type) : no_value;
  if (value != no_value) return value;
  if (!may_be_null || !random_.chance(depth <= 1 ? 0.05 : 0.02)) {
    const double reuse_chance = is_plain(type) ? 0.15 : type == types_.object() ? 0.3 : 0.55;
    if (random_.chance(reuse_chance)) value = reuse(cursor, type);
    if (value == no_value) value = create(cursor, type, depth);
    if (value == no_value) value = reuse(cursor, type);
  }
  const bool has_room = length(cursor.test) < max_statements;
  return value == no_value && may_be_null && has_room ? cursor.add({.kind = Kind::Null, .type = type})
                                                      : value;
}

Statement Builder::class_literal(const Type* type, const Type* named) {
  const Type* exact = named->is_primitive() ? type->erased : types_.named(type->name, {named});
  return {.kind = Kind::ClassLiteral,
          .type = types_.is_assignable(exact, type) ? exact : type->erased,
          .literal = named};
}

int Builder::create(Cursor& cursor, const Type* type, int depth) {
  if (length(cursor.test) >= max_statements) return no_value;
  if (type->is_primitive())
    return cursor.add({.kind = Kind::Number, .type = type, .bits = values_.number(type->sort())});
  if (type == types_.string()) return cursor.add(text_statement(type, values_.text()));
  if (type->is_array()) return create_array(cursor, type, depth);
  if (type->is("java/lang/Class") || type->is("java/lang/reflect/Type")) {
    const Type* literal_type = type->is("java/lang/Class") ? type : types_.named("java/lang/Class");
    const auto& candidates = catalog_.class_literals(literal_type);
    return candidates.empty() ? no_value : cursor.add(class_literal(literal_type, random_.pick(candidates)));
  }
  if (depth > deepest || length(cursor.test) >= crowded) return no_value;
  if (is_reflected_member(type)) return create_member(cursor, type);
  if (is_place(type) && random_.chance(0.8)) return create_file(cursor, type);
  if (type == types_.object() && !usage_->compared.empty() && random_.chance(0.4)) {
    if (const Operation* constant = catalog_.constant(random_.pick(usage_->compared)))
      return add_plain_call(cursor, constant);
  }
  if (const auto& substitutes = catalog_.substitutes(type); !substitutes.empty()) {
    const Type* substitute = depth > 2 && random_.chance(0.6) ? substitutes[0] : random_.pick(substitutes);
    if (substitute != type) return create(cursor, substitute, depth);
  }
  const int shelved = random_.chance(0.3) ? take_from_shelf(cursor, type) : no_value;
  return shelved != no_value ? shelved : create_object(cursor, type, depth);
}

int Builder::create_array(Cursor& cursor, const Type* type, int depth) {
  if (type->element()->is_primitive()) {
    auto items = std::make_shared<const Items>(values_.numbers(type->element()->sort()));
    return cursor.add({.kind = Kind::NumberArray, .type = type, .items = std::move(items)});
  }
  Statement array{.kind = Kind::Array, .type = type};
  const int size = depth > deepest ? 0 : random_.between(0, random_.chance(0.85) ? 3 : 8);
  for (int i = 0; i < size && length(cursor.test) < crowded; ++i) {
    // The rows of a matrix are mostly of one length.
    const bool copies_row =
        i > 0 && cursor.test[array.inputs()[0]].kind == Kind::NumberArray && random_.chance(0.6);
    const int element = copies_row ? cursor.add(cursor.test[array.inputs()[0]])
                                   : provide(cursor, type->element(), depth + 1, true);
    if (element != no_value) array.add_input(element);
  }
  return length(cursor.test) < max_statements ? cursor.add(std::move(array)) : no_value;
}

int Builder::create_object(Cursor& cursor, const Type* type, int depth) {
  const Operation* producer = pick(catalog_.producers(type), depth);
  if (producer == nullptr) return take_from_shelf(cursor, type);
  int receiver = no_value;
  if (producer->has_receiver) receiver = provide(cursor, producer->inputs[0], depth + 1, false);
  if (producer->has_receiver && receiver == no_value) return no_value;
  const int object = add_call(cursor, *producer, depth, receiver);
  if (object != no_value && producer->kind != Operation::Kind::GetStatic &&
      producer->kind != Operation::Kind::Mock)
    set_up(cursor, object, depth);
  return object;
}

bool Builder::set_properties(Cursor& cursor, int object, int depth, double chance) {
  bool has_set = false;
  for (const Operation* setter : catalog_.setters(cursor.test[object].type, *usage_)) {
    const auto sets_it = [&](const Statement& other) {
      return other.operation == setter && other.inputs()[0] == object;
    };
    if (depth < deepest - 1 && std::ranges::none_of(cursor.test, sets_it) && random_.chance(chance))
      has_set |= add_call(cursor, *setter, depth + 1, object) != no_value;
  }
  return has_set;
}

void Builder::set_up(Cursor& cursor, int object, int depth) {
  const Type* type = cursor.test[object].type;
  const Wiring& wiring = catalog_.wiring();
  const bool is_subject = wiring.constructor != nullptr && wiring.constructor->result == type;
  for (const Operation* injection : is_subject ? wiring.injections : catalog_.injections(type))
    add_call(cursor, *injection, depth, object);
  if (wiring.constructor != nullptr && !is_subject && !catalog_.setters(type, catalog_.usage()).empty()) {
    set_properties(cursor, object, depth, random_.chance(0.3) ? 0.2 : 0.7);
    if (random_.chance(0.85)) return;
  }
  const OperationList& modifiers = catalog_.modifiers(type);
  // A container has one or two ways to be changed, and is dull when empty.
  const double chance = modifiers.size() <= 2 ? 0.65 : 0.3;
  for (int count = 0; count < 4 && depth < deepest - 1 && random_.chance(chance); ++count) {
    if (const Operation* modifier = pick(modifiers, depth)) add_call(cursor, *modifier, depth + 1, object);
  }
}

void Builder::add_random_call(Cursor& cursor) {
  // A component's behaviour lies more in its inputs than in a sequence of calls.
  const bool is_component = catalog_.wiring().constructor != nullptr;
  if (cursor.position > 0 && random_.chance(is_component ? 0.75 : 0.5)) {
    for (int draw = 0; draw < 4; ++draw) {
      const int object = random_.below(cursor.position);
      if (!cursor.test[object].is_call() || cursor.test[object].is_mock()) continue;
      const Type* type = cursor.test[object].type;
      const bool sets_property =
          is_component && !catalog_.setters(type, *usage_).empty() && random_.chance(0.75);
      const OperationList& modifiers =
          sets_property ? catalog_.setters(type, *usage_) : catalog_.modifiers(type);
      if (modifiers.empty()) continue;
      add_call(cursor, *random_.pick(modifiers), 0, object);
      return;
    }
  }
  if (!catalog_.targets().empty()) add_call(cursor, *random_.pick(catalog_.targets()));
}

void Builder::learn(const Test& test, const Run& run) {
  for (int i = 0; i < run.executed; ++i) {
    if (!test[i].is_call()) continue;
    Record& past = record(*test[i].operation);
    const bool is_last =
        i + 1 == run.executed && run.ending != Ending::Returned && run.ending != Ending::NoReceiver;
    const bool worked = !is_last && (test[i].type->is_primitive() || run.outputs[i] != 0);
    if (is_last && run.ending == Ending::TimedOut && ++past.timeouts >= timeouts_until_ban)
      past.is_banned = true;
    if (worked && past.successes < 0.2F * past.attempts) shelve(test, i, i);
    // Old results fade, which also keeps the counts exact in a float.
    past.attempts = 0.998F * past.attempts + 1;
    past.successes = 0.998F * past.successes + (worked ? 1.0F : 0.0F);
  }
}

void Builder::collect_objects(const Test& test, const Run& run) {
  const int completed = run.executed - (run.ending == Ending::Threw ? 1 : 0);
  for (int i = 0; i < completed; ++i) {
    if (test[i].is_call() && run.outputs[i] != 0) shelve(test, i, random_.between(i, completed - 1));
  }
}

void Builder::shelve(const Test& test, int position, int last_use) {
  const Type* type = test[position].type;
  if (!type->is_class() || is_plain(type) || type == types_.object()) return;
  const auto is_call_on_it = [&](const Statement& statement) {
    return statement.is_call() && statement.operation->has_receiver && statement.inputs()[0] == position;
  };
  while (last_use > position && !is_call_on_it(test[last_use])) --last_use;
  Test slice = slice_for(test, last_use);
  if (length(slice) > longest_shelved || uses_fixture(slice)) return;
  const int object = last_use == position ? length(slice) - 1 : slice.back().inputs()[0];
  auto shelf = std::ranges::find(shelves_, type, &Shelf::type);
  if (shelf == shelves_.end()) shelf = shelves_.insert(shelf, {type});
  const bool is_full = shelf->slices.size() == shelf_size;
  const int place = is_full ? random_.below(shelf_size) : static_cast<int>(shelf->slices.size());
  shelf->slices.resize(std::max<std::size_t>(shelf->slices.size(), place + 1));
  shelf->positions.resize(shelf->slices.size());
  shelf->slices[place] = std::move(slice);
  shelf->positions[place] = object;
}

int Builder::take_from_shelf(Cursor& cursor, const Type* type) {
  const Shelf* shelf = nullptr;
  int seen = 0;
  for (const Shelf& candidate : shelves_) {
    if (types_.is_assignable(candidate.type, type) && random_.below(++seen) == 0) shelf = &candidate;
  }
  if (shelf == nullptr || length(cursor.test) >= crowded) return no_value;
  const int place = random_.below(shelf->slices.size());
  const int start = cursor.position;
  for (Statement statement : shelf->slices[place]) {
    for (std::uint8_t& input : statement.inputs()) input += start;
    cursor.add(std::move(statement));
  }
  return start + shelf->positions[place];
}

}  // namespace joulegate::generator
