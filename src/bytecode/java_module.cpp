#include "bytecode/java_module.hpp"

namespace joulegate::bytecode {
namespace {

struct ModuleInfo {
  struct Requirement {
    std::string module;
    bool is_transitive = false;
  };
  struct Export {
    std::string package;
    std::set<std::string> only_to;
  };

  std::string name;
  std::vector<Requirement> requirements;
  std::vector<Export> exports;
};

using ModuleInfos = std::map<std::string, ModuleInfo>;

// JVMS 4.7.25.
ModuleInfo read_module_info(const ClassFile& file) {
  constexpr std::uint16_t transitive = 0x20;
  const Attribute* attribute = file.attribute("Module");
  if (attribute == nullptr) throw FormatError("it declares no module");
  ByteReader in(attribute->bytes);
  const auto next_name = [&] { return file.pool.utf8(file.pool.at(in.u2()).first); };
  ModuleInfo info{.name = next_name()};
  in.take(4);  // flags and version
  for (int count = in.u2(); count > 0; --count) {
    info.requirements.push_back({next_name(), (in.u2() & transitive) != 0});
    in.take(2);  // version
  }
  for (int count = in.u2(); count > 0; --count) {
    ModuleInfo::Export& entry = info.exports.emplace_back();
    entry.package = next_name();
    in.take(2);  // flags
    for (int friends = in.u2(); friends > 0; --friends) entry.only_to.insert(next_name());
  }
  return info;
}

std::vector<ModuleInfo> modules_in(const ClassSource& source) try {
  std::vector<ModuleInfo> modules;
  for (const std::string& bytes : source.module_infos())
    modules.push_back(read_module_info(read_class(bytes)));
  return modules;
} catch (const FormatError&) {
  return {};
}

enum class Follow { Transitive, All };

std::set<std::string> required_by(const ModuleInfo& start, const ModuleInfos& known, Follow follow) {
  std::set<std::string> found;
  for (std::vector<const ModuleInfo*> open{&start}; !open.empty();) {
    const ModuleInfo* from = open.back();
    open.pop_back();
    for (const auto& [module, is_transitive] : from->requirements) {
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
