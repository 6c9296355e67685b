#include "generator/testcase/operations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "bytecode/attributes.hpp"
#include "generator/testcase/annotations.hpp"
#include "generator/testcase/recipes.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

namespace access = bytecode::access;
using bytecode::ClassFile;
using bytecode::Member;
using Kind = Operation::Kind;

constexpr std::size_t max_stand_in_methods = 16;  // a longer anonymous class is not worth reading
constexpr std::size_t max_type_length = 300;      // stops List<List<...>> from growing without end

bool is_java_name(std::string_view name) {
  const auto is_letter = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '$' || c > 127;
  };
  return !name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) == 0 &&
         std::ranges::all_of(name, is_letter);
}

bool is_inner(const ClassFile& file) {
  const auto nesting = bytecode::nesting_of(file);
  return nesting && (nesting->flags & access::Static) == 0;
}

std::string_view parameter_part(std::string_view descriptor) {
  return descriptor.substr(0, descriptor.find(')'));
}

}  // namespace

bool Operations::can_name_class(const std::string& name) {
  if (const auto [known, is_new] = nameable_.try_emplace(name, false); !is_new) return known->second;
  const ClassFile* file = types_.classes().try_find(name);
  if (file == nullptr || file->has(access::Synthetic)) return false;
  const bool is_local = bytecode::package_of(name) == package_;
  if (types_.classes().is_in_jdk(name) && !name.starts_with("java") && !name.starts_with("org/"))
    return false;
  if (!module_.sees(types_.classes().source_of(name), bytecode::package_of(name))) return false;
  const auto nesting = bytecode::nesting_of(*file);
  const std::uint16_t flags = nesting ? nesting->flags : file->flags;
  const bool is_visible = (flags & access::Public) != 0 || (is_local && (flags & access::Private) == 0);
  return nameable_[name] = is_visible && std::ranges::all_of(split(name, '/'), is_java_name) &&
                           (!nesting || (!nesting->outer.empty() && can_name_class(nesting->outer)));
}

bool Operations::can_name(const Type* type) {
  if (type->kind == Type::Kind::Variable || (type->is_class() && !can_name_class(type->name))) return false;
  return std::ranges::all_of(type->arguments, [&](const Type* argument) { return can_name(argument); });
}

const Type* Operations::nameable(const Type* type) {
  if (type->signature.size() <= max_type_length && can_name(type)) return type;
  if (can_name(type->erased)) return type->erased;
  for (const ClassFile* parent : lineage(type->name)) {
    if (parent->name != types_.object()->name && can_name_class(parent->name))
      return types_.named(parent->name);
  }
  return types_.object();
}

bool Operations::can_use(const ClassFile& owner, const Member& member) const {
  if (member.has(access::Synthetic | access::Private)) return false;
  if (member.name != "<init>" && !is_java_name(member.name)) return false;
  return member.has(access::Public) || bytecode::package_of(owner.name) == package_;
}

std::vector<DeclaredMember> Operations::instance_methods(const std::string& class_name) {
  std::vector<DeclaredMember> methods;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const ClassFile* owner : lineage(class_name)) {
    for (const Member& method : owner->methods) {
      if (method.has(access::Static | access::Bridge) || method.name.starts_with('<')) continue;
      if (seen.emplace(method.name, parameter_part(method.descriptor)).second && can_use(*owner, method)) {
        methods.push_back({owner, &method});
      }
    }
    // A bridge hides the generic method that it overrides, which source code cannot call.
    for (const Member& method : owner->methods) {
      const auto is_its_target = [&](const Member& other) {
        return other.name == method.name && !other.has(access::Bridge);
      };
      if (method.has(access::Bridge) && std::ranges::any_of(owner->methods, is_its_target)) {
        seen.emplace(method.name, parameter_part(method.descriptor));
      }
    }
  }
  return methods;
}

bool Operations::bind_remaining(const std::vector<TypeParameter>& parameters, int variant,
                                Bindings& bindings) {
  for (const TypeParameter& parameter : parameters) {
    const auto fits = [&](const Type* candidate) {
      return std::ranges::all_of(parameter.bounds, [&](const Type* bound) {
        const Type* known = bound->kind == Type::Kind::Variable ? types_.substitute(bound, bindings) : bound;
        return known == nullptr || types_.is_assignable(candidate, known->erased);
      });
    };
    const auto given = bindings.find(parameter.name);
    if (given != bindings.end() && fits(given->second)) continue;
    const Type* integer = types_.named("java/lang/Integer");
    const std::array candidates{variant == 0 ? types_.string() : integer, integer, types_.string(),
                                types_.named("java/util/concurrent/TimeUnit")};
    const auto* found = std::ranges::find_if(candidates, fits);
    const Type* choice =
        found != candidates.end() ? *found : types_.substitute(parameter.bounds[0], bindings);
    if (choice == nullptr) return false;
    bindings[parameter.name] = choice;
  }
  return true;
}

const Type* Operations::instantiate(const std::string& class_name, const Type* wanted, int variant) {
  if (!can_name_class(class_name)) return nullptr;
  const Type* generic = types_.generic_form(class_name);
  Bindings bindings;
  if (wanted != nullptr) types_.unify(generic, wanted, bindings);
  if (!bind_remaining(types_.signature_of(class_name).type_parameters, variant, bindings))
    return generic->erased;
  return nameable(types_.substitute(generic, bindings));
}

MethodSignature Operations::concrete_signature(const Type* through, DeclaredMember method, const Type* wanted,
                                               int variant) {
  MethodSignature erased = types_.parse_method(method.member->descriptor);
  const std::string text = bytecode::text_attribute(*method.owner, *method.member, "Signature");
  if (text.empty() || variant == erased_variant) return erased;
  MethodSignature generic = types_.parse_method(text);
  if (generic.parameters.size() + 1 == erased.parameters.size()) {
    generic.parameters.insert(generic.parameters.begin(), erased.parameters[0]);  // the outer object
  }
  if (generic.parameters.size() != erased.parameters.size()) return erased;

  Bindings bindings;
  const bool is_raw = !method.member->has(access::Static) && through->arguments.empty() &&
                      !types_.signature_of(through->name).type_parameters.empty();
  if (const Type* parent = types_.as_supertype(through, method.owner->name))
    bindings = types_.bindings_of(parent);
  // To the compiler, all members of a raw type are erased. What they expect of their arguments still holds.
  if (is_raw) generic.result = erased.result;
  for (const TypeParameter& parameter : generic.type_parameters) bindings.erase(parameter.name);
  Bindings own;
  if (wanted != nullptr) types_.unify(generic.result, wanted, own);
  for (const TypeParameter& parameter : generic.type_parameters) {
    if (own.contains(parameter.name)) bindings[parameter.name] = own[parameter.name];
  }
  if (!bind_remaining(generic.type_parameters, variant, bindings)) return erased;

  const auto fill_in = [&](const Type* pattern, const Type*& type) {
    const Type* concrete = types_.substitute(pattern, bindings);
    if (concrete != nullptr && can_name(concrete) && types_.is_assignable(concrete->erased, type))
      type = concrete;
  };
  for (std::size_t i = 0; i < erased.parameters.size(); ++i)
    fill_in(generic.parameters[i], erased.parameters[i]);
  fill_in(generic.result, erased.result);
  return erased;
}

const Operation* Operations::call(const Type* through, DeclaredMember method, const Type* wanted,
                                  int variant) {
  if (through == nullptr || !can_name(through) || !can_use(*method.owner, *method.member)) return nullptr;
  Operation operation{.through = through, .owner = method.owner, .member = method.member};
  try {
    const MethodSignature signature = concrete_signature(through, method, wanted, variant);
    operation.inputs = signature.parameters;
    operation.result = nameable(signature.result);
  } catch (const bytecode::FormatError&) {
    return nullptr;
  }
  if (method.member->name == "<init>") {
    if (method.owner->has(access::Abstract | access::Enum)) return nullptr;
    operation.kind = Kind::Constructor;
    operation.result = through;
    for (const Type*& input : operation.inputs) {
      const std::string_view plain =
          method.owner->name.starts_with("java/io/") ? stream_to_wrap(input->name) : "";
      if (!plain.empty()) input = types_.named(std::string(plain));
    }
  } else if (method.member->has(access::Static)) {
    operation.kind = Kind::StaticMethod;
    operation.through = through->erased;
  } else {
    operation.inputs.insert(operation.inputs.begin(), through);
  }
  return intern(std::move(operation));
}

const Operation* Operations::call(const std::string& class_name, std::string_view name,
                                  std::string_view parameters, const Type* wanted) {
  for (const ClassFile* file : lineage(class_name)) {
    for (const Member& method : file->methods) {
      if (method.name == name && method.descriptor.starts_with(parameters) && !method.has(access::Bridge))
        return call(instantiate(class_name, wanted, 0), {file, &method}, wanted);
    }
  }
  return nullptr;
}

const Operation* Operations::access(Kind kind, const Type* through, DeclaredMember field) {
  if (through == nullptr || !can_name(through)) return nullptr;
  if (!can_use(*field.owner, *field.member) &&
      (kind != Kind::SetField || !is_injected(*field.owner, *field.member)))
    return nullptr;
  const Type* type = nullptr;
  try {
    type = types_.parse(field.member->descriptor);
    const std::string text = bytecode::text_attribute(*field.owner, *field.member, "Signature");
    const Type* parent = types_.as_supertype(through, field.owner->name);
    const Type* concrete = text.empty() || parent == nullptr
                               ? nullptr
                               : types_.substitute(types_.parse(text), types_.bindings_of(parent));
    if (concrete != nullptr && can_name(concrete) && types_.is_assignable(concrete->erased, type))
      type = concrete;
  } catch (const bytecode::FormatError&) {
    return nullptr;
  }
  Operation operation{.kind = kind, .through = through, .owner = field.owner, .member = field.member};
  if (kind != Kind::GetStatic) operation.inputs.push_back(through);
  if (kind == Kind::SetField) operation.inputs.push_back(type);
  operation.result = kind == Kind::SetField ? types_.primitive('V') : nameable(type);
  return intern(std::move(operation));
}

std::optional<std::vector<StandInMethod>> Operations::abstract_methods(const Type* type) {
  const std::vector<const ClassFile*> files = lineage(type->name);
  const auto is_implemented = [&](const ClassFile& owner, const Member& method) {
    return std::ranges::any_of(files, [&](const ClassFile* file) {
      const Member* other = file->method(method.name, method.descriptor);
      if (other == nullptr || other->has(access::Abstract | access::Static | access::Private)) return false;
      return types_.classes().inherits(file->name, owner.name) ||
             (owner.has(access::Interface) && !file->has(access::Interface) && other->has(access::Public));
    });
  };
  std::vector<StandInMethod> methods;
  for (const ClassFile* owner : files) {
    for (const Member& member : owner->methods) {
      if (!member.has(access::Abstract) || is_implemented(*owner, member)) continue;
      if (!member.has(access::Protected) && !can_use(*owner, member)) return std::nullopt;
      // A generic method would need its type parameters written out, so it is implemented in erased form.
      const bool is_generic = bytecode::text_attribute(*owner, member, "Signature").starts_with('<');
      const bool is_raw = type->arguments.empty() && !types_.signature_of(type->name).type_parameters.empty();
      const MethodSignature signature = is_generic || is_raw
                                            ? types_.parse_method(member.descriptor)
                                            : concrete_signature(type, {owner, &member}, nullptr, 0);
      const auto is_nameable = [&](const Type* part) { return can_name(part); };
      if (!can_name(signature.result) || !std::ranges::all_of(signature.parameters, is_nameable)) {
        return std::nullopt;
      }
      const auto same = std::ranges::find_if(methods, [&](const StandInMethod& other) {
        return other.member->name == member.name &&
               std::ranges::equal(other.parameters, signature.parameters, {}, &Type::erased, &Type::erased);
      });
      if (same == methods.end()) {
        methods.push_back({owner, &member, {member.descriptor}, signature.parameters, signature.result});
      } else if (!types_.is_assignable(same->result->erased, signature.result->erased)) {
        return std::nullopt;
      } else if (std::ranges::find(same->descriptors, member.descriptor) == same->descriptors.end()) {
        same->descriptors.push_back(member.descriptor);
      }
    }
  }
  return methods;
}

const Operation* Operations::stand_in(const Type* wanted) try {
  const ClassFile* file = wanted->is_class() ? types_.classes().try_find(wanted->name) : nullptr;
  if (file == nullptr || !file->has(access::Abstract) || file->has(access::Enum | access::Annotation) ||
      file->attribute("PermittedSubclasses") != nullptr || is_inner(*file) || wanted->is("java/lang/Enum") ||
      wanted->is("java/lang/Record")) {
    return nullptr;
  }
  const Type* type = instantiate(wanted->name, wanted, 0);
  if (type == nullptr) return nullptr;
  auto methods = abstract_methods(type);
  if (!methods || methods->size() > max_stand_in_methods) return nullptr;

  Operation operation{.kind = Kind::StandIn, .through = type, .result = type};
  operation.owner = file->has(access::Interface) ? types_.classes().try_find(types_.object()->name) : file;
  for (const Member& method : operation.owner->methods) {
    const bool is_usable = method.has(access::Protected) || can_use(*operation.owner, method);
    if (method.name != "<init>" || !is_usable) continue;
    if (operation.member == nullptr || method.descriptor.size() < operation.member->descriptor.size()) {
      operation.member = &method;
    }
  }
  if (operation.member == nullptr) return nullptr;
  operation.inputs = concrete_signature(type, {operation.owner, operation.member}, nullptr, 0).parameters;
  for (StandInMethod& method : *methods) {
    if (method.result->is_void() || method.result->erased == type->erased) continue;
    method.answer = static_cast<int>(operation.inputs.size());
    operation.inputs.push_back(method.result);
  }
  operation.stand_in_methods = std::move(*methods);
  return intern(std::move(operation));
} catch (const bytecode::FormatError&) {
  return nullptr;
}

const Operation* Operations::intern(Operation operation) {
  std::string key = fmt::format("{} {} {} {} {} {}", static_cast<int>(operation.kind),
                                operation.through->signature, operation.owner->name, operation.member->name,
                                operation.member->descriptor, operation.result->signature);
  for (const Type* input : operation.inputs) key += " " + input->signature;
  if (const auto found = by_key_.find(key); found != by_key_.end()) return found->second;
  const auto is_nameable = [&](const Type* input) { return can_name(input); };
  if (operation.inputs.size() > max_inputs || !std::ranges::all_of(operation.inputs, is_nameable))
    return nullptr;

  const Kind kind = operation.kind;
  const bool is_field = kind == Kind::GetField || kind == Kind::GetStatic || kind == Kind::SetField;
  MethodSignature erased;
  if (!is_field) erased = types_.parse_method(operation.member->descriptor);
  if (is_field) erased.result = types_.parse(operation.member->descriptor);
  if (kind == Kind::SetField) erased = {{}, {erased.result}, operation.result};
  if (kind == Kind::Constructor || kind == Kind::StandIn) erased.result = operation.result->erased;
  const bool has_object = kind == Kind::Method || kind == Kind::GetField || kind == Kind::SetField;
  if (has_object) erased.parameters.insert(erased.parameters.begin(), operation.through->erased);
  for (std::size_t i = erased.parameters.size(); i < operation.inputs.size(); ++i) {
    erased.parameters.push_back(operation.inputs[i]->erased);  // a stand-in's answers
  }
  operation.declared = std::move(erased.parameters);
  // A result that cannot be named has been widened, which needs no cast.
  operation.declared_result = can_name(erased.result) ? erased.result : operation.result->erased;
  operation.has_receiver = has_object || (kind == Kind::Constructor && is_inner(*operation.owner));
  if (operation.has_receiver && operation.inputs.empty()) return nullptr;
  operation.key = key;
  operation.id = static_cast<int>(operations_.size());
  return by_key_[key] = &operations_.emplace_back(std::move(operation));
}

const Operation* Operations::from_key(const std::string& key) {
  if (key.starts_with('+')) return derived_from_key(key);
  const std::vector<std::string> parts = split(key, ' ');
  if (parts.size() < 6) return nullptr;
  Operation operation{.kind = static_cast<Kind>(parts[0][0] - '0'), .through = types_.parse(parts[1])};
  if (operation.kind == Kind::StandIn) return stand_in(operation.through);
  operation.owner = types_.classes().try_find(parts[2]);
  if (operation.owner == nullptr) return nullptr;
  operation.member = parts[4].starts_with('(') ? operation.owner->method(parts[3], parts[4])
                                               : operation.owner->field(parts[3]);
  if (operation.member == nullptr) return nullptr;
  operation.result = types_.parse(parts[5]);
  for (std::size_t i = 6; i < parts.size(); ++i) operation.inputs.push_back(types_.parse(parts[i]));
  return intern(std::move(operation));
}

}  // namespace joulegate::generator
