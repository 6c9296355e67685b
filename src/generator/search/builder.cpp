#include "generator/search/builder.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace joulegate::generator {
namespace {

namespace access = bytecode::access;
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

bool is_reflected_member(const Type* type) {
  return type->is("java/lang/reflect/Method") || type->is("java/lang/reflect/Field") ||
         type->is("java/lang/reflect/Constructor");
}

Statement text_statement(const Type* string, Items items) {
  return {.kind = Kind::Text, .type = string, .items = std::make_shared<const Items>(std::move(items))};
}

}  // namespace

Builder::Builder(Catalog& catalog, Values& values, Random& random, std::set<std::uint64_t> banned)
    : catalog_(catalog),
      types_(catalog.types()),
      values_(values),
      random_(random),
      banned_(std::move(banned)) {}

Builder::Record& Builder::record(const Operation& operation) {
  if (static_cast<std::size_t>(operation.id) >= records_.size()) records_.resize(operation.id + 1);
  Record& found = records_[operation.id];
  if (!found.is_checked)
    found = {.is_checked = true, .is_banned = banned_.contains(stable_hash(operation.key))};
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

int Builder::add_call(Cursor& cursor, const Operation& operation, int depth, int receiver) {
  if (length(cursor.test) >= crowded || record(operation).is_banned) return no_value;
  Statement call{.kind = Kind::Call, .type = operation.result, .operation = &operation};
  for (std::size_t i = 0; i < operation.inputs.size(); ++i) {
    const bool is_receiver = i == 0 && operation.has_receiver;
    int input = is_receiver ? receiver : no_value;
    if (is_receiver && input == no_value && random_.chance(0.9)) input = reuse(cursor, operation.inputs[0]);
    if (input == no_value) input = provide(cursor, operation.inputs[i], depth + 1, !is_receiver);
    if (input == no_value) return no_value;
    call.add_input(input);
  }
  return length(cursor.test) < max_statements ? cursor.add(std::move(call)) : no_value;
}

int Builder::reuse(const Cursor& cursor, const Type* type) {
  int found = no_value;
  for (int i = 0, seen = 0; i < cursor.position; ++i) {
    const Statement& earlier = cursor.test[i];
    if (earlier.kind != Kind::Null && types_.is_assignable(earlier.type, type) && random_.below(++seen) == 0)
      found = i;
  }
  return found;
}

int Builder::provide(Cursor& cursor, const Type* type, int depth, bool may_be_null) {
  if (length(cursor.test) >= max_statements) return no_value;
  may_be_null = may_be_null && !type->is_primitive();
  int value = no_value;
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
  if (object != no_value && producer->kind != Operation::Kind::GetStatic) set_up(cursor, object, depth);
  return object;
}

void Builder::set_up(Cursor& cursor, int object, int depth) {
  const Type* type = cursor.test[object].type;
  for (const Operation* injection : catalog_.injections(type)) add_call(cursor, *injection, depth, object);
  const OperationList& modifiers = catalog_.modifiers(type);
  // A container has one or two ways to be changed, and is dull when empty.
  const double chance = modifiers.size() <= 2 ? 0.65 : 0.3;
  for (int count = 0; count < 4 && depth < deepest - 1 && random_.chance(chance); ++count) {
    if (const Operation* modifier = pick(modifiers, depth)) add_call(cursor, *modifier, depth + 1, object);
  }
}

// Something like Foo.class.getMethod("bar", int.class), for a public member. Those of the JDK come and go.
int Builder::create_member(Cursor& cursor, const Type* type) {
  const Type* raw_class = types_.named("java/lang/Class");
  std::vector<const Type*> owners = catalog_.class_literals(raw_class);
  std::erase_if(owners, [&](const Type* owner) {
    return !owner->is_class() || types_.classes().is_in_jdk(owner->name);
  });
  if (owners.empty()) return no_value;
  const Type* owner = random_.pick(owners);
  const bytecode::ClassFile* file = types_.classes().try_find(owner->name);
  const bool is_field = type->name.ends_with("Field");
  const bool is_constructor = type->name.ends_with("Constructor");
  if (file == nullptr || (is_field ? file->fields : file->methods).empty()) return no_value;
  const bytecode::Member* member = nullptr;
  for (int draw = 0; draw < 8 && member == nullptr; ++draw) {
    member = &random_.pick(is_field ? file->fields : file->methods);
    if (!member->has(access::Public) || member->name.starts_with('<') != is_constructor) member = nullptr;
  }
  if (member == nullptr) return no_value;
  const auto parameters =
      is_field ? std::vector<const Type*>{} : types_.parse_method(member->descriptor).parameters;
  const auto is_nameable = [&](const Type* parameter) { return catalog_.operations().can_name(parameter); };
  if (parameters.size() > 6 || !std::ranges::all_of(parameters, is_nameable)) return no_value;

  const bytecode::ClassFile& class_class = *types_.classes().try_find(raw_class->name);
  const std::string getter = "get" + type->name.substr(type->name.rfind('/') + 1);
  const auto method = std::ranges::find(class_class.methods, getter, &bytecode::Member::name);
  const Operation* operation = catalog_.operations().call(raw_class, {&class_class, &*method});
  Statement call{.kind = Kind::Call, .type = operation->result, .operation = operation};
  call.add_input(cursor.add(class_literal(raw_class, owner)));
  if (!is_constructor)
    call.add_input(cursor.add(text_statement(types_.string(), {member->name.begin(), member->name.end()})));
  if (!is_field) {
    Statement array{.kind = Kind::Array, .type = types_.array_of(raw_class)};
    for (const Type* parameter : parameters) array.add_input(cursor.add(class_literal(raw_class, parameter)));
    call.add_input(cursor.add(std::move(array)));
  }
  return cursor.add(std::move(call));
}

void Builder::add_random_call(Cursor& cursor) {
  if (cursor.position > 0 && random_.chance(0.5)) {
    for (int draw = 0; draw < 4; ++draw) {
      const int object = random_.below(cursor.position);
      if (!cursor.test[object].is_call()) continue;
      const OperationList& modifiers = catalog_.modifiers(cursor.test[object].type);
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
  if (length(slice) > longest_shelved) return;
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
