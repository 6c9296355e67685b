#include "bytecode/java_module.hpp"

#include "bytecode/module_info.hpp"

namespace joulegate::bytecode {
namespace {

using ModuleInfos = std::map<std::string, ModuleInfo>;

enum class Follow { Transitive, All };

std::set<std::string> required_by(const ModuleInfo& start, const ModuleInfos& known, Follow follow) {
  std::set<std::string> found;
  for (std::vector<const ModuleInfo*> open{&start}; !open.empty();) {
    const ModuleInfo* from = open.back();
    open.pop_back();
    for (const auto& [module, is_transitive, is_static] : from->requirements) {
      const bool counts = from == &start || is_transitive || follow == Follow::All;
      if (counts && found.insert(module).second && known.contains(module)) open.push_back(&known.at(module));
    }
  }
  return found;
}

}  // namespace

JavaModule::JavaModule(const ClassPath& classes, const ClassSource* home) {
  const std::vector<ModuleInfo> own = home == nullptr ? std::vector<ModuleInfo>{} : modules_in(*home);
  if (own.size() != 1) return;
  ModuleInfos others;
  for (const auto& source : classes.sources()) {
    if (source.get() == home) continue;
    for (const ModuleInfo& info : modules_in(*source)) {
      other_modules_.insert(source.get());
      others.try_emplace(info.name, info);
    }
  }
  needed_ = required_by(own[0], others, Follow::All);
  for (const std::string& module : required_by(own[0], others, Follow::Transitive)) {
    if (!others.contains(module)) continue;  // a plain jar, which exports everything
    for (const auto& [package, only_to] : others.at(module).exports) {
      if (only_to.empty() || only_to.contains(own[0].name)) exported_to_it_.insert(package);
    }
  }
}

bool JavaModule::sees(const ClassSource* source, std::string_view package) const {
  return !other_modules_.contains(source) || exported_to_it_.contains(package);
}

}  // namespace joulegate::bytecode
