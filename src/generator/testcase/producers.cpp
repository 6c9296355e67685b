// The catalog's part that finds the ways to make an object.
#include <algorithm>

#include "bytecode/control_flow.hpp"
#include "generator/testcase/catalog.hpp"
#include "support/vectors.hpp"

namespace joulegate::generator {
namespace {

constexpr std::size_t max_subtypes = 40;
constexpr std::size_t max_package_classes = 300;
constexpr std::size_t max_factories = 24;
constexpr std::size_t longest_short_enum = 24, unnamed_constants = 3;

}  // namespace

void Catalog::add_makers(const std::string& class_name, const Type* wanted, OperationList& found) {
  const bytecode::ClassFile* file = classes_.try_find(class_name);
  const Type* type = operations_.instantiate(class_name, wanted, 0);
  if (type == nullptr) return;
  const bool is_jdk = classes_.is_in_jdk(class_name);
  const bool is_exception = classes_.inherits(class_name, "java/lang/Throwable");
  for (const bytecode::Member& method : file->methods) {
    if (is_jdk && !(is_exception && method.name == "<init>" && method.descriptor == "(Ljava/lang/String;)V"))
      continue;
    const bool is_factory = method.has(bytecode::access::Static) &&
                            !bytecode::is_compiler_made(*file, method) &&
                            classes_.inherits(result_class(method), wanted->name);
    if (method.name == "<init>" || is_factory) {
      add_if_fits(operations_.call(type, {file, &method}, wanted), wanted, found);
    }
  }
  // Of a long list of constants, mostly those that the code names make a difference.
  const bool is_long_enum = file->has(bytecode::access::Enum) && file->fields.size() > longest_short_enum &&
                            wiring_.constructor != nullptr;
  for (const bytecode::Member& field : file->fields) {
    if (is_long_enum && found.size() >= unnamed_constants && !usage_.names_constant(field.name)) continue;
    if (!field.has(bytecode::access::Static) || !field.has(bytecode::access::Final) ||
        (is_jdk && !field.has(bytecode::access::Enum)))
      continue;
    if (!classes_.inherits(result_class(field), wanted->name)) continue;
    add_if_fits(operations_.access(Operation::Kind::GetStatic, type->erased, {file, &field}), wanted, found);
  }
}

const std::vector<const bytecode::ClassFile*>& Catalog::package_classes(const std::string& class_name,
                                                                        std::string_view package) {
  const auto [entry, is_new] = packages_.try_emplace(std::string(package));
  const bytecode::ClassSource* source = is_new ? classes_.source_of(class_name) : nullptr;
  if (source == nullptr) return entry->second;
  for (const std::string& name : source->names()) {
    if (bytecode::package_of(name) != package || entry->second.size() >= max_package_classes) continue;
    if (operations_.can_name(types_.named(name))) entry->second.push_back(classes_.try_find(name));
  }
  return entry->second;
}

// Methods of other classes nearby that return the type: `Parsers.of(...)`, or a builder's `build()`.
void Catalog::add_factories(const Type* wanted, bool is_static, OperationList& found) {
  const std::string_view package = bytecode::package_of(wanted->name);
  const std::size_t limit = found.size() + max_factories;
  for (const std::string_view nearby : {package, bytecode::package_of(package)}) {
    for (const bytecode::ClassFile* file : package_classes(wanted->name, nearby)) {
      const bool is_builder = file->name.starts_with(wanted->name + "$");
      for (const bytecode::Member& method : file->methods) {
        const bool is_wanted = is_static ? method.has(bytecode::access::Static) || is_builder
                                         : !method.has(bytecode::access::Static);
        if (!is_wanted || found.size() >= limit || bytecode::is_compiler_made(*file, method)) continue;
        if (!classes_.inherits(result_class(method), wanted->name)) continue;
        if (!method.has(bytecode::access::Static) && classes_.inherits(file->name, wanted->name)) continue;
        const Type* through =
            operations_.instantiate(file->name, types_.named(file->name, wanted->arguments), 0);
        add_if_fits(operations_.call(through, {file, &method}, wanted), wanted, found);
      }
    }
  }
}

std::vector<std::string> Catalog::subtypes(const std::string& class_name) {
  std::vector<std::string> names{class_name};
  const bytecode::ClassFile* file = classes_.try_find(class_name);
  if (file == nullptr || file->has(bytecode::access::Final | bytecode::access::Enum) ||
      classes_.is_in_jdk(class_name))
    return names;
  std::vector<const bytecode::ClassSource*> sources{classes_.source_of(family_[0]->name)};
  add_new(sources, classes_.source_of(class_name));
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const bytecode::ClassSource* source : sources) {
      for (const std::string& name : classes_.direct_subtypes(names[i], *source)) {
        if (names.size() < max_subtypes && std::ranges::find(names, name) == names.end())
          names.push_back(name);
      }
    }
  }
  return names;
}

void Catalog::add_real_producers(const Type* type, OperationList& found) {
  const bool has_recipe = !found.empty();
  const bool is_jdk = classes_.is_in_jdk(type->name);
  for (const std::string& name : subtypes(type->name)) add_makers(name, type, found);
  for (const Type* hint : hints_) {
    if (hint->is_class() && classes_.inherits(hint->name, type->name)) add_makers(hint->name, type, found);
  }
  if (!is_jdk) add_factories(type, true, found);
  if (!is_jdk && found.size() < 2) add_factories(type, false, found);
  if (has_recipe || wiring_.constructor != nullptr) return;
  for (const Operation* target : targets_) {
    if (!target->has_receiver || !classes_.inherits(target->through->name, type->name))
      add_if_fits(target, type, found);
  }
}

// As a team makes an entity or a request: empty and then filled, or else by the class's own means.
void Catalog::add_data_producers(const Type* type, OperationList& found) {
  add_makers(type->name, type, found);
  const auto is_empty_object = [](const Operation* maker) {
    return maker->kind == Operation::Kind::Constructor && maker->inputs.empty();
  };
  const auto empty = std::ranges::find_if(found, is_empty_object);
  if (empty != found.end() && !setters(type, usage_).empty()) found = {*empty};
  for (const Type* hint : hints_) {
    if (hint->is_class() && hint->name != type->name && classes_.inherits(hint->name, type->name))
      add_makers(hint->name, type, found);
  }
}

// A mock where the tests can have one. The class under test and the JDK's callbacks get a stand-in, whose
// own methods run.
const Operation* Catalog::double_of(const Type* type) {
  const bytecode::ClassFile* file = classes_.try_find(type->name);
  if (!techniques_.stand_ins || file == nullptr) return nullptr;
  const bool has_code_under_test = std::ranges::any_of(targets_, [&](const Operation* target) {
    return !target->member->has(bytecode::access::Abstract) && target->has_receiver &&
           classes_.inherits(type->name, target->owner->name);
  });
  const bool is_mocked =
      is_collaborator(classes_, type) || (wiring_.constructor != nullptr && !classes_.is_in_jdk(type->name) &&
                                          !classes_.inherits(type->name, "java/lang/Throwable"));
  const Operation* mock =
      is_mocked && !has_code_under_test && mocks_.can_mock(type) ? operations_.mock(type) : nullptr;
  return mock != nullptr ? mock : operations_.stand_in(type);
}

const OperationList& Catalog::producers(const Type* type) {
  const auto [entry, is_new] = producers_.try_emplace(type);
  OperationList& found = entry->second;
  if (!is_new || !type->is_class()) return found;
  if (type == types_.object()) add_new(found, operations_.call(type->name, "<init>", "()V"));
  if (type->is("java/util/concurrent/Executor")) add_new(found, operations_.direct_executor());
  if (!found.empty()) return found;
  const bool is_jdk = classes_.is_in_jdk(type->name);
  if (is_jdk || classes_.source_of(type->name) != classes_.source_of(family_[0]->name))
    add_recipes(type, Recipe::Use::Make, found);
  const bool has_recipe = !found.empty();
  if (unboxed_sort(type->name) != 0 || (has_recipe && !is_jdk)) return found;
  const Operation* substitute = !has_recipe || type->is("java/util/Comparator") ? double_of(type) : nullptr;
  const bool is_application = wiring_.constructor != nullptr && operations_.toolkit().has_mockito;
  if (is_application && substitute != nullptr && is_collaborator(classes_, type)) {
    for (const Type* hint : hints_) {
      if (hint->name != type->name && types_.is_assignable(hint, type)) append(found, producers(hint));
    }
  } else {
    if (wiring_.constructor != nullptr && !is_jdk) add_data_producers(type, found);
    if (found.empty() || is_jdk) add_real_producers(type, found);
    const auto needs_nothing = [](const Operation* maker) { return maker->inputs.empty(); };
    if (substitute != nullptr && substitute->kind == Operation::Kind::Mock &&
        !is_collaborator(classes_, type) && std::ranges::any_of(found, needs_nothing))
      return found;
  }
  add_if_fits(substitute, type, found);
  return found;
}

}  // namespace joulegate::generator
