#include "compare/source_files.hpp"

#include "bytecode/attributes.hpp"
#include "model/change.hpp"

namespace joulegate::compare {
namespace {

std::vector<fs::path> class_folders(const Project& project) {
  std::vector<fs::path> folders;
  folders.reserve(project.modules.size());
  for (const Module& module : project.modules) folders.push_back(module.classes);
  return folders;
}

}  // namespace

SourceFiles::SourceFiles(const Project& project) : project_(project), classes_(class_folders(project)) {}

std::string SourceFiles::file_of(const std::string& method) {
  const bytecode::ClassFile* owner = classes_.try_find(bytecode::slashed(class_of_method(method)));
  if (owner == nullptr) return "";
  const fs::path below =
      fs::path(bytecode::package_of(owner->name)) / bytecode::text_attribute(*owner, *owner, "SourceFile");
  for (const Module& module : project_.modules) {
    for (const fs::path& folder : module.source_folders) {
      std::error_code missing;
      if (fs::is_regular_file(folder / below, missing))
        return (folder / below).lexically_relative(project_.source_root);
    }
  }
  return "";
}

}  // namespace joulegate::compare
