#include "budget/cost_entries.hpp"

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "bytecode/code.hpp"
#include "support/vectors.hpp"

namespace joulegate::budget {
namespace {

constexpr std::size_t most_callers_of_libraries = 8;

// Such a method makes for itself the objects that the code behind it needs.
bool takes_content(const bytecode::Member& method) {
  const std::string parameters = method.descriptor.substr(0, method.descriptor.find(')'));
  return std::ranges::any_of(std::array{"String;", "CharSequence;", "Reader;", "InputStream;", "[B",
                                        "Ljava/util/", "Ljava/lang/Iterable;"},
                             [&](const char* type) { return parameters.find(type) != std::string::npos; });
}

// By a loop, a lambda or recursion.
bool may_repeat_work(const bytecode::ClassFile& file) try {
  return std::ranges::any_of(file.methods, [&](const bytecode::Member& method) {
    const std::vector<bytecode::Instruction> code =
        bytecode::read_code(file, method).value_or(bytecode::Code{}).instructions;
    for (int i = 0; i < std::ssize(code); ++i) {
      const bool recurs = code[i].is_call() && file.pool.member(code[i].operand).name == method.name &&
                          file.pool.member(code[i].operand).owner == file.name;
      if (recurs || (code[i].target >= 0 && code[i].target <= i)) return true;
    }
    return method.name.starts_with("lambda$");
  });
} catch (const bytecode::FormatError&) {
  return false;
}

}  // namespace

CostEntries::CostEntries(const CostModule& module) : classes_(module.class_path), callers_(classes_) {
  for (const CostClass& target : module.classes) add_class(target, !module.base_class_path.empty());
  if (module.libraries_differ) add_callers_of_libraries(module);
}

void CostEntries::add_class(const CostClass& target, bool has_base) {
  const bytecode::ClassFile* file = classes_.try_find(bytecode::slashed(target.name));
  if (file == nullptr) return;
  const std::size_t before = changed_.size();
  std::ranges::copy_if(target.methods, std::back_inserter(changed_),
                       [](const MethodChange& each) { return each.kind != ChangeKind::Deleted; });
  const bool is_new = target.is_new || !has_base;
  const bool starts_differently =
      target.methods.empty() || std::ranges::count(target.methods, "<clinit>", &MethodChange::name) > 0;
  for (const bytecode::ClassFile* member : classes_.with_nested(*file)) {
    // The change of an anonymous class is told under the method that makes it.
    const bool is_local =
        member != file && bytecode::nesting_of(*member).value_or(bytecode::InnerClass{}).outer.empty();
    for (const bytecode::Member& method : member->methods) {
      if (is_new || starts_differently || is_local)
        changed_.push_back({is_new ? ChangeKind::Added : ChangeKind::Changed, bytecode::dotted(member->name),
                            method.name, method.descriptor});
    }
  }
  const auto repeats = [](const bytecode::ClassFile* member) { return may_repeat_work(*member); };
  if (changed_.size() > before && (!is_new || std::ranges::any_of(classes_.with_nested(*file), repeats)))
    own_.push_back(target.name);
}

void CostEntries::add_callers_of_libraries(const CostModule& module) {
  const std::vector<MethodChange> callers = callers_.calling([&](const std::string& name) {
    const bytecode::ClassSource* source = classes_.source_of(name);
    const auto has_its_name = [&](const fs::path& entry) {
      return entry.filename() == source->path().filename();
    };
    return source != nullptr && source->path().extension() == ".jar" &&
           std::ranges::none_of(module.base_class_path, has_its_name);
  });
  std::map<std::string, int> calls;  // by class
  for (const MethodChange& caller : callers) ++calls[outermost_class(caller.class_name)];
  std::vector<std::string> names;
  for (const auto& [name, count] : calls) {
    if (std::ranges::count(own_, name) == 0 && (!module.selects || module.selects(name)))
      names.push_back(name);
  }
  std::ranges::stable_sort(names, std::greater{}, [&](const std::string& name) { return calls[name]; });
  names.resize(std::min(names.size(), most_callers_of_libraries));
  append(own_, names);
  append(changed_, callers);
}

std::vector<MethodChange> CostEntries::changed_in(const std::string& class_name) const {
  std::vector<MethodChange> methods;
  std::ranges::copy_if(changed_, std::back_inserter(methods), [&](const MethodChange& each) {
    return outermost_class(each.class_name) == class_name;
  });
  return methods;
}

bool CostEntries::is_public(const MethodChange& method) {
  const bytecode::ClassFile* file = classes_.try_find(bytecode::slashed(outermost_class(method.class_name)));
  return file != nullptr && file->has(bytecode::access::Public);
}

std::vector<std::string> CostEntries::on_the_way_to(const std::vector<MethodChange>& methods) const {
  std::vector<std::string> names;
  const std::map<std::string, int> distances = callers_.leading_to(methods);
  names.reserve(distances.size());
  for (const auto& [name, distance] : distances) names.push_back(name);
  std::ranges::stable_sort(names, {}, [&](const std::string& name) { return distances.at(name); });
  return names;
}

std::vector<std::string> CostEntries::leading_to(const std::vector<MethodChange>& methods) {
  constexpr int for_content = 4, for_being_static = 3;
  std::map<std::string, int> burdens;  // by class
  for (const auto& [name, distance] : callers_.leading_to(methods)) {
    const std::string owner = class_of_method(name);
    const bytecode::ClassFile* file = classes_.try_find(bytecode::slashed(owner));
    if (file == nullptr || !file->has(bytecode::access::Public)) continue;
    for (const bytecode::Member& method : file->methods) {
      if (!method.has(bytecode::access::Public) || method_name(owner, method.name) != name) continue;
      const bool needs_no_object = method.has(bytecode::access::Static) || method.name == "<init>";
      const int burden =
          distance - (takes_content(method) ? for_content + (needs_no_object ? for_being_static : 0) : 0);
      int& least = burdens.try_emplace(outermost_class(owner), burden).first->second;
      least = std::min(least, burden);
    }
  }
  std::vector<std::string> names;
  for (const auto& [name, burden] : burdens) {
    if (std::ranges::count(own_, name) == 0) names.push_back(name);
  }
  std::ranges::stable_sort(names, {}, [&](const std::string& name) { return burdens[name]; });
  return names;
}

}  // namespace joulegate::budget
