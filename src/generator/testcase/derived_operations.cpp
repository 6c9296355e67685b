// The operations that are no member of a class: mocks, elements, and the fields of a fixture.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bytecode/attributes.hpp"
#include "generator/testcase/operations.hpp"
#include "support/text.hpp"

namespace joulegate::generator {

// A key is "+kind reply index result last-input ", and then the name or the method's key.
const Operation* Operations::intern_derived(Operation operation) {
  const auto is_nameable = [&](const Type* type) { return can_name(type); };
  if (!can_name(operation.result) || !std::ranges::all_of(operation.inputs, is_nameable)) return nullptr;
  const std::string key =
      fmt::format("+{} {} {} {} {} {}", static_cast<int>(operation.kind), static_cast<int>(operation.reply),
                  operation.index, operation.result->signature,
                  operation.inputs.empty() ? "V" : operation.inputs.back()->signature,
                  operation.method != nullptr ? operation.method->key : "." + operation.name);
  if (const auto found = by_key_.find(key); found != by_key_.end()) return found->second;
  if (operation.member == nullptr) {
    operation.owner = types_.classes().try_find(types_.object()->name);
    operation.member = operation.owner->method("<init>", "()V");
  }
  if (operation.through == nullptr) operation.through = operation.result;
  for (const Type* input : operation.inputs) operation.declared.push_back(input->erased);
  if (operation.declared_result == nullptr) operation.declared_result = operation.result->erased;
  operation.has_receiver = !operation.inputs.empty();
  operation.key = key;
  operation.id = static_cast<int>(operations_.size());
  return by_key_[key] = &operations_.emplace_back(std::move(operation));
}

// Only those that a search puts into tests.
const Operation* Operations::derived_from_key(const std::string& key) {
  const std::vector<std::string> parts = split(key, ' ');
  if (parts.size() < 6) return nullptr;
  switch (static_cast<Operation::Kind>(std::stoi(parts[0]))) {
    case Operation::Kind::Mock: return mock(types_.parse(parts[3]));
    case Operation::Kind::Fixture: return field(parts[5].substr(1));
    case Operation::Kind::DirectExecutor: return direct_executor();
    case Operation::Kind::Stub: break;
    default: return nullptr;
  }
  const Operation* method = from_key(join(std::span(parts).subspan(5), " "));
  return method == nullptr ? nullptr
                           : stub(*method, static_cast<Reply>(std::stoi(parts[1])), types_.parse(parts[4]));
}

const Operation* Operations::mock(const Type* wanted) try {
  namespace flag = bytecode::access;
  const bytecode::ClassFile* file = wanted->is_class() ? types_.classes().try_find(wanted->name) : nullptr;
  if (file == nullptr || file->has(flag::Final | flag::Enum | flag::Annotation) ||
      file->attribute("PermittedSubclasses") != nullptr ||
      (!file->has(flag::Interface) && !toolkit_.has_mockito)) {
    return nullptr;
  }
  const Type* type = instantiate(wanted->name, wanted, 0);
  return type == nullptr ? nullptr : intern_derived({.kind = Operation::Kind::Mock, .result = type});
} catch (const bytecode::FormatError&) {
  return nullptr;
}

// The suite's own fakes know a method by its name alone.
Operation Operations::on_mock(Operation::Kind kind, const Operation& method) const {
  const std::string& descriptor = method.member->descriptor;
  return {.kind = kind,
          .through = method.through,
          .owner = method.owner,
          .member = method.member,
          .inputs = {method.through},
          .result = types_.primitive('V'),
          .method = &method,
          .name = method.member->name +
                  descriptor.substr(0, toolkit_.has_mockito ? descriptor.find(')') + 1 : 1)};
}

const Operation* Operations::stub(const Operation& method, Reply reply, const Type* answer) {
  Operation operation = on_mock(Operation::Kind::Stub, method);
  operation.reply = reply;
  if (answer->is_void()) return nullptr;
  if (answer->is_primitive()) answer = types_.named(wrapper_class(answer->sort()));
  operation.inputs.resize(reply == Reply::FirstArgument ? 1 : reply == Reply::ReturnTwo ? 3 : 2, answer);
  return intern_derived(std::move(operation));
}

const Operation* Operations::calls_of(const Operation& method) {
  return intern_derived(on_mock(Operation::Kind::Calls, method));
}

const Operation* Operations::argument_of(const Operation& method, int index) {
  if (index < 0 || std::cmp_greater_equal(index + 1, method.inputs.size())) return nullptr;
  Operation operation = on_mock(Operation::Kind::Argument, method);
  const Type* type = method.inputs[index + 1];
  operation.index = index;
  operation.result = type->is_primitive() ? types_.named(wrapper_class(type->sort())) : type;
  operation.declared_result = types_.object();
  return intern_derived(std::move(operation));
}

// Object for a raw type; null if `type` is no such subtype.
const Type* Operations::argument_type(const Type* type, const std::string& ancestor, std::size_t index) {
  const Type* parent = types_.as_supertype(type, ancestor);
  if (parent == nullptr) return nullptr;
  const Type* argument = index < parent->arguments.size() ? parent->arguments[index] : types_.object();
  if (argument->kind != Type::Kind::Wildcard) return argument;
  return argument->name == "+" ? argument->element() : types_.object();
}

const Operation* Operations::element(const Type* list, int index) {
  const Type* item = argument_type(list, "java/util/List", 0);
  const Operation* get = call("java/util/List", "get", "(I)");
  if (item == nullptr) return nullptr;
  return intern_derived({.kind = Operation::Kind::Element,
                         .through = get->through,
                         .owner = get->owner,
                         .member = get->member,
                         .inputs = {list},
                         .result = item,
                         .declared_result = types_.object(),
                         .index = index});
}

const Operation* Operations::element(const Type* map, const std::string& key) {
  const bool is_folder = map->is("java/nio/file/Path");
  const Type* item = is_folder ? map : argument_type(map, "java/util/Map", 1);
  const Operation* get =
      is_folder ? call(map->name, "resolve", "(Ljava/lang/String;)") : call("java/util/Map", "get", "(");
  if (item == nullptr || key.empty()) return nullptr;
  return intern_derived({.kind = Operation::Kind::Element,
                         .through = get->through,
                         .owner = get->owner,
                         .member = get->member,
                         .inputs = {map},
                         .result = item,
                         .declared_result = types_.object(),
                         .name = key});
}

const Operation* Operations::direct_executor() {
  if (!toolkit_.has_java(8)) return nullptr;
  return intern_derived(
      {.kind = Operation::Kind::DirectExecutor, .result = types_.named("java/util/concurrent/Executor")});
}

void Operations::use_set_up(Test set_up, std::vector<std::string> fields) {
  fixture_ = {std::move(set_up), std::move(fields)};
  for (int i = 0; i < length(fixture_.set_up); ++i) {
    if (fixture_.fields[i].empty()) continue;
    fields_.push_back(intern_derived({.kind = Operation::Kind::Fixture,
                                      .result = fixture_.set_up[i].type,
                                      .fixture = &fixture_,
                                      .index = i,
                                      .name = fixture_.fields[i]}));
  }
  std::erase(fields_, nullptr);
  for (Operation& operation : operations_) {
    const auto makes_the_same = [&](const Operation* field) {
      const Statement& made = fixture_.set_up[field->index];
      return made.is(Operation::Kind::Constructor) && made.operation->owner == operation.owner;
    };
    operation.repeats_fixture =
        operation.kind == Operation::Kind::Constructor && std::ranges::any_of(fields_, makes_the_same);
  }
}

const Operation* Operations::field_at(int position) const {
  const auto found = std::ranges::find(fields_, position, &Operation::index);
  return found == fields_.end() ? nullptr : *found;
}

const Operation* Operations::field(std::string_view name) const {
  const auto found = std::ranges::find(fields_, name, &Operation::name);
  return found == fields_.end() ? nullptr : *found;
}

}  // namespace joulegate::generator
