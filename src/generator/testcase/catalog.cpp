#include "generator/testcase/catalog.hpp"

#include <algorithm>

#include "bytecode/control_flow.hpp"
#include "generator/testcase/annotations.hpp"
#include "generator/testcase/boilerplate.hpp"
#include "generator/testcase/libraries.hpp"
#include "generator/testcase/roles.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

namespace access = bytecode::access;
using bytecode::ClassFile;
using bytecode::Member;
using bytecode::Op;
using Kind = Operation::Kind;

constexpr std::size_t max_observers = 24;
constexpr std::size_t most_annotated_classes = 12;

constexpr std::string_view everyday_types =
    "Ljava/lang/String; Ljava/lang/Integer; Ljava/lang/Long; Ljava/lang/Double; Ljava/lang/Boolean; "
    "Ljava/lang/Character; Ljava/lang/StringBuilder; Ljava/util/ArrayList<Ljava/lang/Object;>; "
    "Ljava/util/LinkedHashMap<Ljava/lang/String;Ljava/lang/Object;>; [Ljava/lang/Object; [I "
    "Ljava/math/BigDecimal; Ljava/lang/Object;";

bool is_general(const Type* type) {
  return type->is("java/lang/Object") || type->is("java/lang/Comparable") ||
         type->is("java/io/Serializable") || type->is("java/lang/CharSequence") ||
         type->is("java/lang/Number") || type->is("java/lang/Cloneable");
}

bool jdk_method_may_change(std::string_view name) {
  constexpr std::array verbs{"add",  "put",  "remove", "set",   "clear", "next",  "read",      "write",
                             "poll", "push", "pop",    "offer", "skip",  "close", "increment", "getAnd"};
  return std::ranges::any_of(verbs, [&](const char* verb) { return name.starts_with(verb); });
}

// One that makes an array is taken to fill that.
bool fills_array_in_field(const ClassFile& owner, const bytecode::Code& code) {
  bool reads_field = false;
  bool fills = false;
  for (const bytecode::Instruction& it : code.instructions) {
    if (it.op == Op::Newarray || it.op == Op::Anewarray || it.op == Op::Multianewarray) return false;
    reads_field |= it.op == Op::Getfield && owner.pool.member(it.operand).descriptor.starts_with('[');
    fills |=
        it.is_between(Op::Iastore, Op::Sastore) ||
        (it.op == Op::Invokestatic && has_word(" fill arraycopy sort ", owner.pool.member(it.operand).name));
  }
  return reads_field && fills;
}

}  // namespace

Catalog::Catalog(Operations& operations, Family family, const std::vector<std::string>& hints,
                 Techniques techniques)
    : operations_(operations),
      types_(operations.types()),
      classes_(types_.classes()),
      family_(std::move(family)),
      techniques_(techniques),
      wiring_(wiring_of(operations, *family_[0])) {
  std::vector<DeclaredMember> methods;
  for (const ClassFile* file : family_) {
    for (const Member& method : file->methods) methods.push_back({file, &method});
  }
  usage_ = generator::usage_of(classes_, methods);
  for (const std::string& name : hints) {
    const Type* type = name.starts_with('[') ? types_.parse(name) : types_.named(name);
    if (operations_.can_name(type)) add_new(hints_, type);
  }
  for (const ClassFile* file : family_) {
    for (const int variant : {0, 1}) find_targets(*file, variant);
  }
  std::erase(targets_, singleton_of(operations_, *family_[0]).getter);  // the set-up calls it
}

std::string Catalog::result_class(const Member& member) {
  const std::string_view result = std::string_view(member.descriptor).substr(member.descriptor.find(')') + 1);
  return result.size() > 2 && result[0] == 'L' ? std::string(result.substr(1, result.size() - 2)) : "";
}

void Catalog::find_targets(const ClassFile& file, int variant) {
  const Type* type = operations_.instantiate(file.name, nullptr, variant);
  if (type == nullptr) return;
  for (const Member& method : file.methods) {
    const bool is_own = method.has(access::Static) || method.name == "<init>";
    if (is_own && !is_boilerplate(file, method)) {
      add_new(targets_, operations_.call(type, {&file, &method}, nullptr, variant));
    }
  }
  for (const DeclaredMember& method : operations_.instance_methods(file.name)) {
    if (method.owner == &file && !is_boilerplate(file, *method.member))
      add_new(targets_, operations_.call(type, method, nullptr, variant));
  }
}

const Usage& Catalog::usage_of(const Operation& call) {
  if (!call.uses_member() || std::ranges::find(family_, call.owner) == family_.end()) return usage_;
  const auto [entry, is_new] = usages_.try_emplace(call.member);
  if (is_new) entry->second = generator::usage_of(classes_, {{call.owner, call.member}});
  return entry->second;
}

const Usage& Catalog::usage_of(const Test& test) {
  const Statement& tested = test[tested_position(test)];
  return tested.is_call() ? usage_of(*tested.operation) : usage_;
}

bool Catalog::has_library_recipes(const Type* type) {
  return classes_.source_of(type->name) != classes_.source_of(family_[0]->name) &&
         std::ranges::any_of(recipes_, [&](const Recipe& recipe) {
           return !is_jdk_name(recipe.owner) && recipe.owner == type->name;
         });
}

void Catalog::add_if_fits(const Operation* operation, const Type* wanted, OperationList& found) {
  if (operation != nullptr && types_.is_assignable(operation->result, wanted)) add_new(found, operation);
}

void Catalog::add_recipes(const Type* type, Recipe::Use use, OperationList& found) {
  for (const Recipe& recipe : recipes_) {
    const bool makes = use == Recipe::Use::Make;
    if (recipe.use != use || (!makes && !classes_.inherits(type->name, recipe.owner))) continue;
    if (makes && classes_.is_in_jdk(type->name) != classes_.is_in_jdk(recipe.owner)) continue;
    if (recipe.member == "<init>" && !classes_.inherits(recipe.owner, type->name)) continue;
    if (recipe.reads_clock && !usage_.calls_into(recipe.owner, "now", "()")) continue;
    const auto asks_for_it = [&](const Type* hint) {
      return hint->is_class() && !is_general(hint) && classes_.inherits(recipe.owner, hint->name) &&
             !classes_.inherits(type->name, hint->name);
    };
    if (recipe.is_unusual && !found.empty() && std::ranges::none_of(hints_, asks_for_it)) continue;
    const ClassFile* owner = classes_.try_find(recipe.owner);
    if (owner == nullptr) continue;
    if (recipe.parameters.empty()) {
      const Member* field = owner->field(recipe.member);
      if (field == nullptr || !classes_.inherits(result_class(*field), type->name)) continue;
      add_if_fits(operations_.access(Kind::GetStatic, types_.named(owner->name), {owner, field}), type,
                  found);
      continue;
    }
    for (const ClassFile* file : operations_.lineage(recipe.owner)) {
      const auto method = std::ranges::find_if(file->methods, [&](const Member& member) {
        return member.name == recipe.member && member.descriptor.starts_with(recipe.parameters) &&
               !member.has(access::Bridge);
      });
      if (method == file->methods.end()) continue;
      if (!makes) {
        add_new(found, operations_.call(type, {file, &*method}));
      } else if (recipe.member == "<init>" || classes_.inherits(result_class(*method), type->name)) {
        // An iterator's collection has the iterator's type argument.
        const bool shares_arguments = recipe.member != "<init>" && type->arguments.size() == 1;
        const Type* like = shares_arguments ? types_.named(owner->name, {type->arguments[0]}) : type;
        add_if_fits(operations_.call(operations_.instantiate(owner->name, like, 0), {file, &*method}, type),
                    type, found);
      }
      break;
    }
  }
}

const OperationList& Catalog::modifiers(const Type* type) {
  const auto [entry, is_new] = modifiers_.try_emplace(type);
  OperationList& found = entry->second;
  if (!is_new || !type->is_class()) return found;
  add_recipes(type, Recipe::Use::Change, found);
  const bool is_jdk = classes_.is_in_jdk(type->name);
  const ClassFile* file = classes_.try_find(type->name);
  if (file == nullptr || has_library_recipes(type)) return found;
  // The code under test may be behind an interface of the JDK, such as an iterator that it returns.
  const bool may_be_ours =
      file->has(access::Interface) && std::ranges::any_of(family_, [&](const ClassFile* own) {
        return classes_.inherits(own->name, type->name);
      });
  for (const DeclaredMember& method : operations_.instance_methods(type->name)) {
    const bool is_ours = std::ranges::find(family_, method.owner) != family_.end() &&
                         !is_boilerplate(*method.owner, *method.member);
    // What a component inherits is not its state.
    if (wiring_.constructor != nullptr && type->name == family_[0]->name &&
        !method.member->name.starts_with("set") && !is_ours)
      continue;
    if (classes_.is_in_jdk(method.owner->name)) {
      if (!may_be_ours || !(method.member->has(access::Abstract) || method.member->name == "remove"))
        continue;
    } else if (!is_ours && !method.member->has(access::Abstract) && changes_nothing(method, 0) &&
               classes_.is_in_jdk(result_class(*method.member)) == !result_class(*method.member).empty()) {
      continue;  // it neither changes the object nor leads to another one
    }
    add_new(found, operations_.call(type, method));
  }
  for (const ClassFile* owner : is_jdk ? Family{} : operations_.lineage(type->name)) {
    for (const Member& field : owner->fields) {
      if (field.has(access::Static | access::Final) || classes_.is_in_jdk(owner->name)) continue;
      if (operations_.can_use(*owner, field))
        add_new(found, operations_.access(Kind::SetField, type, {owner, &field}));
    }
  }
  for (const Operation* injection : injections(type)) {
    if (classes_.is_in_jdk(injection->inputs[1]->name) || injection->inputs[1]->is_primitive())
      add_new(found, injection);
  }
  return found;
}

const OperationList& Catalog::setters(const Type* type, const Usage& usage) {
  const auto [entry, is_new] = setters_.try_emplace({type, &usage});
  if (!is_new || !type->is_class() || classes_.is_in_jdk(type->name)) return entry->second;
  const bool is_builder = type->name.ends_with("Builder");
  for (const Operation* modifier : modifiers(type)) {
    const std::string& name = modifier->member->name;
    const bool sets = name.starts_with("set") || is_builder || modifier->kind == Kind::SetField;
    const bool adds = name.starts_with("add") && (usage.reads_property(lower_first(name.substr(3))) ||
                                                  usage.reads_property(lower_first(name.substr(3)) + "s"));
    if (adds || (sets && modifier->inputs.size() > 1 && usage.reads_property(property_of(name))))
      entry->second.push_back(modifier);
  }
  return entry->second;
}

const Operation* Catalog::constant(const bytecode::MemberRef& field) {
  const ClassFile* owner = classes_.declaring_class(field);
  const Member* member = owner != nullptr ? owner->field(field.name) : nullptr;
  return member != nullptr && member->has(access::Enum)
             ? operations_.access(Kind::GetStatic, types_.named(owner->name), {owner, member})
             : nullptr;
}

const Operation* Catalog::consumer(const Type* type) {
  const auto [entry, is_new] = consumers_.try_emplace(type);
  if (is_new && type->is_class()) add_recipes(type, Recipe::Use::Consume, entry->second);
  return entry->second.empty() ? nullptr : entry->second[0];
}

const OperationList& Catalog::injections(const Type* type) {
  const auto [entry, is_new] = injections_.try_emplace(type);
  if (!is_new || !type->is_class() || classes_.is_in_jdk(type->name)) return entry->second;
  for (const ClassFile* owner : operations_.lineage(type->name)) {
    for (const Member& field : owner->fields) {
      if (is_injected(*owner, field))
        add_new(entry->second, operations_.access(Kind::SetField, type, {owner, &field}));
    }
  }
  return entry->second;
}

bool Catalog::changes_nothing(DeclaredMember method, int depth) try {
  if (classes_.is_in_jdk(method.owner->name)) return !jdk_method_may_change(method.member->name);
  if (const auto [known, is_new] = is_pure_.try_emplace(method.member, true); !is_new) return known->second;
  const auto code = bytecode::read_code(*method.owner, *method.member);
  if (!code) return is_pure_[method.member] = !jdk_method_may_change(method.member->name);
  const auto is_harmless = [&](const bytecode::Instruction& instruction) {
    if (instruction.op == Op::Putfield || instruction.op == Op::Putstatic) return false;
    if (!instruction.is_call()) return true;
    const bytecode::MemberRef callee = method.owner->pool.member(instruction.operand);
    const ClassFile* owner = classes_.declaring_class(callee);
    return callee.name == "<init>" || owner == nullptr || depth >= 4 ||
           changes_nothing({owner, owner->method(callee.name, callee.descriptor)}, depth + 1);
  };
  const bool is_pure =
      !fills_array_in_field(*method.owner, *code) && std::ranges::all_of(code->instructions, is_harmless);
  return is_pure_[method.member] = is_pure;
} catch (const bytecode::FormatError&) {
  return false;
}

const OperationList& Catalog::observers(const Type* type) {
  const auto [entry, is_new] = observers_.try_emplace(type);
  OperationList& found = entry->second;
  if (!is_new || !type->is_class()) return found;
  add_recipes(type, Recipe::Use::Observe, found);
  const auto is_of_any_map = [](const Operation* observer) {
    return has_word(" keySet size ", observer->member->name);
  };
  // A library's own view of its map says the same.
  if (!classes_.is_in_jdk(type->name) && !std::ranges::all_of(found, is_of_any_map))
    std::erase_if(found, is_of_any_map);
  if (classes_.is_in_jdk(type->name) || has_library_recipes(type)) return found;
  const auto is_comparable = [&](const Operation* operation) {
    if (operation == nullptr || operation->result->is_void()) return false;
    return found.size() < max_observers;
  };
  for (const DeclaredMember& method : operations_.instance_methods(type->name)) {
    const std::string& name = method.member->name;
    if (!method.member->descriptor.starts_with("()") || classes_.is_in_jdk(method.owner->name)) continue;
    if (name == "toString" && is_generated_code(*method.owner, *method.member)) continue;
    // In an application, what a reader wants to see of an object is its properties.
    const bool is_property =
        property_of(name) != name || method.owner->field(name) != nullptr || name == "size";
    if (wiring_.constructor != nullptr && !is_property && name != "toString" && method.owner != family_[0])
      continue;
    const auto is_the_same = [&](const Operation* other) { return other->member->name == name; };
    if (std::ranges::any_of(found, is_the_same)) continue;
    if (name == "hashCode" || name == "clone" || (name != "toString" && !changes_nothing(method, 0)))
      continue;
    if (const Operation* operation = operations_.call(type, method); is_comparable(operation))
      add_new(found, operation);
  }
  for (const ClassFile* owner : operations_.lineage(type->name)) {
    for (const Member& field : owner->fields) {
      if (field.has(access::Static) || classes_.is_in_jdk(owner->name)) continue;
      const Operation* operation = operations_.access(Kind::GetField, type, {owner, &field});
      if (is_comparable(operation)) add_new(found, operation);
    }
  }
  // The first that tells two states apart is asserted, so those that say the most to a reader go first.
  std::ranges::stable_sort(found, {}, [](const Operation* observer) {
    const std::string& name = observer->member->name;
    const bool is_property = name.starts_with("get") || name == "size" || observer->kind == Kind::GetField;
    return is_property ? 0 : name == "toString" ? 1 : 2;
  });
  return found;
}

const std::vector<const Type*>& Catalog::substitutes(const Type* type) {
  const auto [entry, is_new] = substitutes_.try_emplace(type);
  std::vector<const Type*>& found = entry->second;
  if (!is_new || !is_general(type)) return found;
  const auto offer = [&](const Type* candidate) {
    if (candidate != nullptr && (!is_general(candidate) || candidate == types_.object()) &&
        types_.is_assignable(candidate, type)) {
      found.push_back(candidate);
    }
  };
  for (const std::string& signature : split(everyday_types, ' ')) offer(types_.parse(signature));
  for (int extra = 0; extra < 3; ++extra) offer(types_.string());
  for (const Type* hint : hints_) offer(hint);
  offer(operations_.instantiate(family_[0]->name, nullptr, 0));
  return found;
}

const std::vector<const Type*>& Catalog::annotated_classes() {
  if (annotated_classes_) return *annotated_classes_;
  std::vector<const Type*>& found = annotated_classes_.emplace();
  std::vector<std::string> marks;
  for (const Type* hint : hints_) {
    const ClassFile* file = hint->is_class() ? classes_.try_find(hint->name) : nullptr;
    if (file != nullptr && file->has(access::Annotation)) marks.push_back(hint->erased->signature);
  }
  const bytecode::ClassSource* source = classes_.source_of(family_[0]->name);
  for (const std::string& name : marks.empty() ? std::vector<std::string>{} : source->names()) {
    const std::string bytes = source->read(name).value_or("");
    const auto is_there = [&](const std::string& mark) { return bytes.find(mark) != std::string::npos; };
    if (name != family_[0]->name && std::ranges::any_of(marks, is_there) &&
        operations_.can_name(types_.named(name)))
      found.push_back(types_.named(name));
    if (found.size() == most_annotated_classes) break;
  }
  return found;
}

const std::vector<const Type*>& Catalog::class_literals(const Type* type) {
  const auto [entry, is_new] = class_literals_.try_emplace(type);
  std::vector<const Type*>& found = entry->second;
  if (!is_new) return found;
  std::vector<const Type*> candidates = hints_;
  for (const std::string& signature : split(everyday_types, ' '))
    candidates.push_back(types_.parse(signature)->erased);
  for (const char sort : std::string_view("ZBCSIJFD")) candidates.push_back(types_.primitive(sort));
  for (const char* name :
       {"java/util/List", "java/util/Map", "java/util/Set", "java/util/Date", "java/lang/Runnable",
        "java/util/concurrent/TimeUnit", "java/lang/IllegalStateException"}) {
    candidates.push_back(types_.named(name));
  }
  const Family& neighbours = package_classes(family_[0]->name, operations_.package());
  for (std::size_t i = 0; i < neighbours.size(); i += 1 + neighbours.size() / 16) {
    candidates.push_back(types_.named(neighbours[i]->name));
  }
  const Type* argument = type->arguments.empty() ? nullptr : type->arguments[0];
  if (argument != nullptr && argument->name == "+") {
    for (const std::string& name : subtypes(argument->element()->name))
      candidates.push_back(types_.named(name));
  } else if (argument != nullptr && argument->kind != Type::Kind::Wildcard) {
    // Code that takes a Class<T> nearly always takes any class; a cast makes up for the wrong argument.
    for (int extra = 0; extra < 4; ++extra) candidates.push_back(argument->erased);
  }
  for (const Type* candidate : candidates) {
    const bool fits = argument == nullptr || argument->name != "+" ||
                      types_.is_assignable(candidate, argument->element()->erased);
    if (fits && operations_.can_name(candidate)) found.push_back(candidate);
  }
  return found;
}

}  // namespace joulegate::generator
