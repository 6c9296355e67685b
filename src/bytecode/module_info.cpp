#include "bytecode/module_info.hpp"

#include <regex>

#include "bytecode/class_file.hpp"
#include "support/text.hpp"

namespace joulegate::bytecode {
namespace {

// JVMS 4.7.25.
ModuleInfo read_module_info(const ClassFile& file) {
  constexpr std::uint16_t transitive = 0x20, static_phase = 0x40;
  const Attribute* attribute = file.attribute("Module");
  if (attribute == nullptr) throw FormatError("it declares no module");
  ByteReader in(attribute->bytes);
  const auto next_name = [&] { return file.pool.utf8(file.pool.at(in.u2()).first); };
  const auto next_names = [&] {
    std::set<std::string> names;
    for (int count = in.u2(); count > 0; --count) names.insert(next_name());
    return names;
  };
  const auto next_packages = [&] {
    std::vector<ModuleInfo::Export> packages(in.u2());
    for (ModuleInfo::Export& entry : packages) {
      entry.package = next_name();
      in.take(2);  // flags
      entry.only_to = next_names();
    }
    return packages;
  };
  ModuleInfo info{.name = next_name()};
  in.take(4);  // flags and version
  for (int count = in.u2(); count > 0; --count) {
    std::string required = next_name();
    const int flags = in.u2();
    info.requirements.push_back(
        {std::move(required), (flags & transitive) != 0, (flags & static_phase) != 0});
    in.take(2);  // version
  }
  info.exports = next_packages();
  next_packages();  // those that it opens
  info.uses = next_names();
  for (int count = in.u2(); count > 0; --count) {
    info.provides.insert(next_name());
    next_names();  // the providers
  }
  return info;
}

// By the rules of java.lang.module.ModuleFinder.
std::string automatic_name(const ClassSource& jar) {
  constexpr std::string_view key = "Automatic-Module-Name:";
  const std::string manifest = replace_all(replace_all(jar.manifest(), "\r", ""), "\n ", "");
  for (const std::string& line : split(manifest, '\n')) {
    if (line.starts_with(key)) return std::string(trim(line.substr(key.size())));
  }
  std::string name = jar.path().stem();
  if (std::smatch version; std::regex_search(name, version, std::regex(R"(-\d+(\.|$))")))
    name.resize(version.position());
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '.');
  return join(split(name, '.'), ".");
}

}  // namespace

std::vector<ModuleInfo> modules_in(const ClassSource& source) try {
  std::vector<ModuleInfo> modules;
  for (const std::string& bytes : source.module_infos())
    modules.push_back(read_module_info(read_class(bytes)));
  return modules;
} catch (const FormatError&) {
  return {};
}

std::optional<ModuleInfo> module_of(const ClassSource& source) {
  const bool is_jar = fs::is_regular_file(source.path());
  // The JVM looks into META-INF/versions only in a jar.
  if (!is_jar && !source.read("module-info")) return std::nullopt;
  if (std::vector<ModuleInfo> declared = modules_in(source); !declared.empty()) return std::move(declared[0]);
  return is_jar ? std::optional(ModuleInfo{automatic_name(source)}) : std::nullopt;
}

}  // namespace joulegate::bytecode
