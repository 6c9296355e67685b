#include "testrun/module_path.hpp"

#include <fmt/core.h>

#include "bytecode/class_file.hpp"
#include "bytecode/module_info.hpp"
#include "support/vectors.hpp"

namespace joulegate::testrun {
namespace {

struct FoundModule {
  fs::path place;
  bytecode::ModuleInfo info;
};

using FoundModules = std::map<std::string, FoundModule>;

std::optional<bytecode::ModuleInfo> module_at(const fs::path& entry) try {
  return bytecode::module_of(*bytecode::open_classes(entry));
} catch (const bytecode::FormatError&) {
  return std::nullopt;  // the JVM will name a broken jar that matters
}

// With the providers of the services that they use, which the class path would not offer.
void add_needed(const bytecode::ModuleInfo& module, bool is_root, const FoundModules& found,
                std::set<std::string>& needed) {
  if (!needed.insert(module.name).second) return;
  for (const auto& required : module.requirements) {
    const auto other = found.find(required.module);
    if (other != found.end() && (is_root || !required.is_static || required.is_transitive))
      add_needed(other->second.info, false, found, needed);
  }
  for (const auto& [name, other] : found) {
    if (std::ranges::any_of(module.uses, [&services = other.info.provides](const std::string& service) {
          return services.contains(service);
        }))
      add_needed(other.info, false, found, needed);
  }
}

// JUnit's launcher and engines stay on the class path, and use what it exports only to them.
void open_junit(const bytecode::ModuleInfo& module, std::vector<std::string>& options) {
  if (!module.name.starts_with("org.junit.")) return;
  for (const auto& [package, only_to] : module.exports) {
    if (!only_to.empty())
      options.push_back(fmt::format("--add-opens={}/{}=ALL-UNNAMED", module.name, bytecode::dotted(package)));
  }
}

}  // namespace

ModulePath module_path_of(const Subject& subject) {
  const Module& module = subject.module;
  const std::optional<bytecode::ModuleInfo> of_code = module_at(module.classes);
  const std::optional<bytecode::ModuleInfo> of_tests = module_at(module.test_classes);
  if (!of_code && !of_tests) return {{}, subject.class_path()};
  const bytecode::ModuleInfo& root = of_tests ? *of_tests : *of_code;
  const bool is_one_module = of_code && of_code->name == root.name;

  std::vector<fs::path> patches = subject.extra_tests;
  if (is_one_module) patches.push_back(of_tests ? module.classes : module.test_classes);
  std::vector<fs::path> others = module.dependencies;
  if (!is_one_module) others.insert(others.begin(), module.classes);
  FoundModules found;
  for (const fs::path& entry : others) {
    if (const auto info = module_at(entry)) found.try_emplace(info->name, FoundModule{entry, *info});
  }
  std::set<std::string> needed;
  add_needed(root, true, found, needed);

  ModulePath result;
  std::vector<fs::path> modules = {of_tests ? module.test_classes : module.classes};
  for (const auto& [name, each] : found) {
    if (!needed.contains(name) || name == root.name) continue;
    modules.push_back(each.place);
    std::erase(others, each.place);
    open_junit(each.info, result.options);
  }
  append(result.options, {"--module-path=" + path_list(modules), "--add-modules=ALL-MODULE-PATH",
                          fmt::format("--add-reads={}=ALL-UNNAMED", root.name)});
  if (!patches.empty())
    result.options.push_back(fmt::format("--patch-module={}={}", root.name, path_list(patches)));
  std::set<std::string> packages;
  for (const std::string& name : subject.test_class_names()) {
    if (const std::size_t dot = name.rfind('.'); dot != std::string::npos)
      packages.insert(name.substr(0, dot));
  }
  for (const std::string& package : packages)
    result.options.push_back(fmt::format("--add-opens={}/{}=ALL-UNNAMED", root.name, package));
  result.class_path = std::move(others);
  return result;
}

}  // namespace joulegate::testrun
