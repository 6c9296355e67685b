#include "generator/testcase/collaborators.hpp"

#include <algorithm>

#include "bytecode/code.hpp"
#include "generator/testcase/annotations.hpp"
#include "generator/testcase/libraries.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

constexpr std::string_view collaborator_endings =
    "Service Services ServiceImpl Repository Dao DAO Client Template Manager Gateway Facade Executor "
    "Provider Publisher "
    "Sender Resolver Handler Factory Registry Store Mapper Processor Scheduler Validator Utils Helper "
    "Encoder";

constexpr std::string_view remote_endings =
    "Repository Repo Dao DAO Client Gateway RestOperations JdbcOperations MongoOperations RedisOperations "
    "/EntityManager /SqlSession hibernate/Session";

constexpr std::string_view query_verbs =
    " get find is has can exists count load read list search query select fetch lookup look resolve to as "
    "map "
    "convert parse format build new of match matches contains size supports accepts should encode decode "
    "extract "
    "check validate verify evaluate from filter generate "
    "compare compute calculate peek stream iterator next equals hash log debug trace info warn ";

std::string_view first_word(std::string_view name) {
  return name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
}

bool is_given_from_outside(bytecode::ClassPath& classes, const Type* type) {
  return is_collaborator(classes, type) || type->is("java/time/Clock") ||
         (type->name.starts_with("java/util/") && !type->arguments.empty() &&
          is_collaborator(classes, type->arguments.back()));
}

const Operation* constructor_to_wire(Operations& operations, const bytecode::ClassFile& file,
                                     const Type* type) {
  const Operation* best = nullptr;
  for (const bytecode::Member& method : file.methods) {
    const Operation* constructor =
        method.name == "<init>" ? operations.call(type, {&file, &method}) : nullptr;
    if (constructor == nullptr || constructor->has_receiver) continue;
    if (is_injected(file, method)) return constructor;
    if (best == nullptr || constructor->inputs.size() > best->inputs.size()) best = constructor;
  }
  return best;
}

bool holds_only_what_it_gets(bytecode::ClassPath& classes, const bytecode::ClassFile& file,
                             const Operation& constructor) {
  const auto is_fixed = [](const bytecode::Member& field) {
    return field.has(bytecode::access::Static | bytecode::access::Final);
  };
  return std::ranges::count(file.methods, "<init>", &bytecode::Member::name) == 1 &&
         file.super_name != "java/lang/Record" && std::ranges::all_of(file.fields, is_fixed) &&
         std::ranges::any_of(constructor.inputs,
                             [&](const Type* input) { return is_given_from_outside(classes, input); });
}

std::set<std::string_view> fields_used_by(const bytecode::ClassFile& file, const bytecode::Code& code) {
  std::set<std::string_view> names;
  for (const bytecode::Instruction& it : code.instructions) {
    if (it.is_between(bytecode::Op::Getfield, bytecode::Op::Putfield))
      names.insert(file.pool.member(it.operand).name);
  }
  return names;
}

// The object starts with empty collections, and the method goes over every field.
bool restores_first_state(const bytecode::ClassFile& file, const bytecode::Member& reset) {
  const bytecode::Member* constructor = file.method("<init>", "()V");
  const std::optional<bytecode::Code> code = bytecode::read_code(file, reset);
  if (constructor == nullptr || !code) return false;
  const std::set<std::string_view> cleared = fields_used_by(file, *code);
  const bytecode::Code construction = bytecode::read_code(file, *constructor).value_or(bytecode::Code{});
  const auto fills_something = [&](const bytecode::Instruction& it) {
    if (!it.is_call()) return false;
    const bytecode::MemberRef callee = file.pool.member(it.operand);
    return callee.name != "<init>" || callee.descriptor != "()V";
  };
  return std::ranges::none_of(construction.instructions, fills_something) &&
         std::ranges::all_of(file.fields, [&](const bytecode::Member& field) {
           return field.has(bytecode::access::Static) || cleared.contains(field.name);
         });
}

}  // namespace

bool is_collaborator(bytecode::ClassPath& classes, const Type* type) {
  const bytecode::ClassFile* file = type->is_class() ? classes.try_find(type->name) : nullptr;
  if (file == nullptr || file->has(bytecode::access::Annotation | bytecode::access::Enum)) return false;
  const std::string& name = file->name;
  if (file->has(bytecode::access::Interface)) {
    return !classes.is_in_jdk(name) || name.starts_with("java/sql/") || name.starts_with("javax/sql/") ||
           name == "java/security/Principal" || classes.inherits(name, "java/util/concurrent/Executor");
  }
  if (classes.is_in_jdk(name)) return name == "java/net/http/HttpClient";
  if (name.ends_with("Properties") || name.ends_with("Config") || name.ends_with("Settings")) return false;
  return is_component(*file) ||
         std::ranges::any_of(split(collaborator_endings, ' '),
                             [&](const std::string& ending) { return name.ends_with(ending); });
}

bool is_remote(bytecode::ClassPath& classes, const std::string& class_name) {
  const std::vector<std::string> endings = split(remote_endings, ' ');
  return std::ranges::any_of(classes.lineage(class_name), [&](const bytecode::ClassFile* file) {
    return is_marked_as_remote(*file) || std::ranges::any_of(endings, [&](const std::string& ending) {
             return file->name.ends_with(ending);
           });
  });
}

bool is_command(const Operation& method) {
  if (is_logging(method.owner->name) || is_telemetry(method.owner->name)) return false;
  const std::string_view verb = first_word(method.member->name);
  if (method.result->is_void()) return !has_word(" log debug trace info warn ", verb);
  // A method without arguments that gives something is a getter, whatever its name.
  return method.inputs.size() > 1 && !has_word(query_verbs, verb);
}

Wiring wiring_of(Operations& operations, const bytecode::ClassFile& file) {
  bytecode::ClassPath& classes = operations.types().classes();
  const Type* type = operations.instantiate(file.name, nullptr, 0);
  Wiring wiring{type != nullptr ? constructor_to_wire(operations, file, type) : nullptr};
  if (wiring.constructor == nullptr || classes.inherits(file.name, "java/lang/Throwable")) return {};
  bool is_managed = is_component(file) || is_injected(file, *wiring.constructor->member);
  for (const bytecode::ClassFile* owner : operations.lineage(file.name)) {
    for (const bytecode::Member& field : owner->fields) {
      if (!classes.is_in_jdk(owner->name) && is_injected(*owner, field))
        wiring.injections.push_back(operations.access(Operation::Kind::SetField, type, {owner, &field}));
    }
  }
  const std::vector<DeclaredMember> methods = operations.instance_methods(file.name);
  const auto is_set_otherwise = [&](const Type* wanted) {
    return std::ranges::count(wiring.constructor->inputs, wanted) > 0 ||
           std::ranges::any_of(wiring.injections, [&](const Operation* other) {
             return other != nullptr && other->inputs.back() == wanted;
           });
  };
  is_managed |= !wiring.injections.empty() || std::ranges::any_of(methods, [](const DeclaredMember& method) {
    return is_injected(*method.owner, *method.member);
  });
  // A filter is made by its container, with or without an annotation.
  for (const char* filter : {"javax/servlet/Filter", "jakarta/servlet/Filter"})
    is_managed |= classes.inherits(file.name, filter);
  if (!is_managed && !holds_only_what_it_gets(classes, file, *wiring.constructor)) return {};

  for (const DeclaredMember& method : methods) {
    const bool is_own = classes.source_of(method.owner->name) == classes.source_of(file.name);
    const Operation* call = classes.is_in_jdk(method.owner->name) ? nullptr : operations.call(type, method);
    if (call == nullptr) continue;
    const bool sets_collaborator =
        is_own && method.member->name.starts_with("set") && call->inputs.size() == 2 &&
        is_given_from_outside(classes, call->inputs[1]) && !is_set_otherwise(call->inputs[1]);
    if (is_injected(*method.owner, *method.member) || sets_collaborator) wiring.injections.push_back(call);
    if (is_own && is_run_after_injection(*method.owner, *method.member)) wiring.initializers.push_back(call);
  }
  std::erase(wiring.injections, nullptr);
  return wiring;
}

Singleton singleton_of(Operations& operations, const bytecode::ClassFile& file) try {
  Singleton found;
  const Type* type = operations.instantiate(file.name, nullptr, 0);
  for (const bytecode::Member& method : file.methods) {
    if (method.name == "<init>" && !method.has(bytecode::access::Private)) return {};
    if (method.has(bytecode::access::Static) && method.descriptor == "()L" + file.name + ";")
      found.getter = operations.call(type, {&file, &method});
    if (has_word(" clear reset ", method.name) && method.descriptor == "()V" &&
        !method.has(bytecode::access::Static) && restores_first_state(file, method))
      found.reset = operations.call(type, {&file, &method});
  }
  return found.getter != nullptr && found.reset != nullptr ? found : Singleton{};
} catch (const bytecode::FormatError&) {
  return {};
}

}  // namespace joulegate::generator
