#include "generator/testcase/mocks.hpp"

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "generator/testcase/collaborators.hpp"

namespace joulegate::generator {

bool Mocks::is_on(const Type* mock, const CallSite& site) const {
  return site.callee.owner != "java/lang/Object" &&
         operations_.types().classes().inherits(mock->name, site.callee.owner);
}

std::optional<DeclaredMember> Mocks::method_named(const Type* mock, std::string_view name,
                                                  std::string_view descriptor) {
  const std::string_view parameters = descriptor.substr(0, descriptor.find(')') + 1);
  for (const DeclaredMember& method : operations_.instance_methods(mock->name)) {
    if (method.member->name == name && method.member->descriptor.starts_with(parameters)) return method;
  }
  return std::nullopt;
}

bool Mocks::can_mock(const Type* type) {
  return std::ranges::none_of(usage_.calls, [&](const CallSite& site) {
    const std::optional<DeclaredMember> method =
        is_on(type, site) ? method_named(type, site.callee.name, site.callee.descriptor) : std::nullopt;
    return method && method->member->has(bytecode::access::Final) &&
           method->owner->name != "java/lang/Object";
  });
}

// Where the caller chooses a method's type variable, the casts around the call tell what it chose.
void Mocks::add_returning(const Type* mock, DeclaredMember method, Stubs& stubs) {
  Types& types = operations_.types();
  const Operation& plain = *operations_.call(mock, method);
  const auto add = [&](const Operation* call, Reply reply, const Type* answer) {
    if (const Operation* stub = operations_.stub(*call, reply, answer)) stubs.returning.push_back(stub);
  };
  const bool is_generic =
      bytecode::text_attribute(*method.owner, *method.member, "Signature").starts_with('<');
  const bool is_open = is_generic || plain.result == types.object();
  for (const CallSite& site : usage_.calls) {
    if (!is_open || site.callee.name != method.member->name || !is_on(mock, site)) continue;
    for (const std::string& name : site.hints) {
      const Type* hint = name.starts_with('[') ? types.parse(name) : types.named(name);
      const Type* wanted =
          plain.result->arguments.size() == 1 ? types.named(plain.result->name, {hint}) : hint;
      const Operation* call = operations_.can_name(hint) ? operations_.call(mock, method, wanted) : nullptr;
      if (call == nullptr || !types.is_assignable(wanted, call->result)) continue;
      for (int weight = &name == site.hints.data() ? 3 : 1; weight > 0; --weight)
        add(call, Reply::Return, wanted);
    }
  }
  add(&plain, Reply::Return, plain.result);
  stubs.twice = operations_.stub(plain, Reply::ReturnTwo, plain.result);
  const bool gives_its_argument =
      plain.inputs.size() > 1 && plain.result == plain.inputs[1] && plain.result->is_class() &&
      !types.classes().is_in_jdk(plain.result->name) && operations_.toolkit().has_java(8);
  for (int weight = gives_its_argument ? 3 : 0; weight > 0; --weight)
    add(&plain, Reply::FirstArgument, plain.result);
}

// Mockito refuses a checked exception that the method does not declare.
void Mocks::add_throwing(const Operation& method, Stubs& stubs) {
  bytecode::ClassPath& classes = operations_.types().classes();
  const std::string unchecked = "java/lang/RuntimeException";
  const std::vector<std::string> declared = bytecode::class_list(*method.owner, *method.member, "Exceptions");
  for (const std::string& caught : usage_.caught) {
    std::string thrown = classes.inherits(caught, unchecked)   ? caught
                         : classes.inherits(unchecked, caught) ? unchecked
                                                               : "";
    for (const std::string& name : declared) {
      if (thrown.empty())
        thrown = classes.inherits(caught, name) ? caught : classes.inherits(name, caught) ? name : "";
    }
    // Such as HttpClientErrorException.NotFound, which only a factory of its superclass makes.
    const bytecode::ClassFile* file = thrown.empty() ? nullptr : classes.try_find(thrown);
    const auto makes_one = [&](const bytecode::Member& each) {
      return each.name == "<init>" && operations_.can_use(*file, each);
    };
    if (file != nullptr && std::ranges::none_of(file->methods, makes_one)) thrown = file->super_name;
    const Operation* stub =
        thrown.empty() ? nullptr : operations_.stub(method, Reply::Throw, operations_.types().named(thrown));
    if (stub != nullptr) stubs.throwing.push_back(stub);
  }
}

const Stubs& Mocks::stubs(const Type* mock, const std::string& method) {
  const auto [entry, is_new] = stubs_.try_emplace({mock, method});
  const std::size_t open = method.find('(');
  if (!is_new || open == std::string::npos) return entry->second;
  const std::optional<DeclaredMember> member =
      method_named(mock, method.substr(0, open), method.substr(open));
  const Operation* call = member ? operations_.call(mock, *member) : nullptr;
  // Mockito cannot stub equals and hashCode.
  if (call == nullptr || member->member->name == "equals" || member->member->name == "hashCode")
    return entry->second;
  try {
    const bool gives_exception =
        operations_.types().classes().inherits(call->result->name, "java/lang/Throwable");
    if (!call->result->is_void() && !gives_exception) add_returning(mock, *member, entry->second);
    add_throwing(*call, entry->second);
  } catch (const bytecode::FormatError&) {
    entry->second = {};
  }
  return entry->second;
}

const std::vector<const Operation*>& Mocks::commands(const Type* mock, const Usage& usage) {
  const auto [entry, is_new] = commands_.try_emplace({mock, &usage});
  std::vector<const Operation*>& found = entry->second;
  if (!is_new) return found;
  for (const CallSite& site : usage.calls) {
    const std::optional<DeclaredMember> member =
        is_on(mock, site) ? method_named(mock, site.callee.name, site.callee.descriptor) : std::nullopt;
    const Operation* call = member ? operations_.call(mock, *member) : nullptr;
    const Operation* calls = call != nullptr && is_command(*call) ? operations_.calls_of(*call) : nullptr;
    if (calls != nullptr && std::ranges::count(found, calls->name, &Operation::name) == 0)
      found.push_back(calls);
  }
  return found;
}

}  // namespace joulegate::generator
