#include "project/recompile.hpp"

#include <algorithm>

#include "bytecode/class_file.hpp"
#include "jvm/argument_file.hpp"
#include "jvm/embedded.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"

namespace joulegate::project {
namespace {

const fs::path& output_of(const EditedSources& edit) {
  return edit.are_tests ? edit.module->test_classes : edit.module->classes;
}

// As the classes show them. A wrong guess gives other bytes.
std::vector<std::string> options_behind(const fs::path& classes, const Jdk& jdk) {
  int release = jdk.version;
  bool has_names_of_locals = false;
  bool has_names_of_parameters = false;
  for (const fs::path& path : list_files(classes, ".class")) {
    if (path.filename().native().ends_with("-info.class") || is_inside(path, classes / "META-INF")) continue;
    const std::string bytes = read_file(path);
    const bytecode::ClassFile file = bytecode::read_class(bytes);
    release = std::min(release, file.java_release());
    has_names_of_locals |= bytes.find("LocalVariableTable") != std::string::npos;
    // Constructors and valueOf get them unasked.
    has_names_of_parameters |= std::ranges::any_of(file.methods, [](const bytecode::Member& method) {
      return method.name != "<init>" && method.name != "valueOf" &&
             !method.has(bytecode::access::Synthetic) && method.attribute("MethodParameters") != nullptr;
    });
  }
  std::vector<std::string> options = {"-proc:none", "-implicit:none", "-sourcepath", "",
                                      "-nowarn",    "-encoding",      "UTF-8"};
  if (release < jdk.version)
    append(options, {jdk.version > 8 ? "--release" : "-source", std::to_string(release)});
  if (release < jdk.version && jdk.version == 8) append(options, {"-target", std::to_string(release)});
  if (has_names_of_locals) options.emplace_back("-g");
  if (has_names_of_parameters) options.emplace_back("-parameters");
  return options;
}

bool is_part_of(const fs::path& compiled, const fs::path& built) {
  return std::ranges::all_of(list_files(compiled), [&](const fs::path& file) {
    return read_if_present(rebased(file, compiled, built)) == read_file(file);
  });
}

}  // namespace

bool recompile(const std::vector<EditedSources>& edits, const fs::path& base_root, const fs::path& head_root,
               const Jdk& jdk) {
  const TempDir scratch;
  Command javac{.arguments = {jdk.tool("java"), "-XX:TieredStopAtLevel=1", "-Xss8m", "-XX:+UseSerialGC",
                              "-Xmn64m", "-cp", jvm::extract_jar("joulegate-javac", scratch.path()),
                              "joulegate.javac.Main"}};
  const auto folder_for = [&](std::size_t index, const char* side) {
    return scratch.path() / (side + std::to_string(index));
  };
  for (std::size_t index = 0; index < edits.size(); ++index) {
    const EditedSources& edit = edits[index];
    const std::vector<std::string> options = options_behind(output_of(edit), jdk);
    std::vector<fs::path> class_path = {edit.module->classes};
    if (edit.are_tests) class_path.insert(class_path.begin(), edit.module->test_classes);
    append(class_path, edit.module->dependencies);
    for (const auto& [side, root] : {std::pair("base", &base_root), std::pair("head", &head_root)}) {
      std::vector<std::string> arguments = options;
      fs::create_directory(folder_for(index, side));
      append(arguments, {"-d", folder_for(index, side), "-cp", join(class_path, ":")});
      const std::size_t without_files = arguments.size();
      for (const fs::path& file : edit.files) {
        if (fs::exists(*root / file)) arguments.push_back(*root / file);
      }
      if (arguments.size() > without_files)
        javac.arguments.push_back(jvm::argument_file(folder_for(index, side).concat(".txt"), arguments));
    }
  }
  if (!run_process(javac).succeeded()) return false;

  for (std::size_t index = 0; index < edits.size(); ++index) {
    if (!is_part_of(folder_for(index, "base"), output_of(edits[index]))) return false;
    const fs::path output = rebased(output_of(edits[index]), base_root, head_root);
    for (const fs::path& file : list_files(folder_for(index, "base")))
      fs::remove(rebased(file, folder_for(index, "base"), output));
    for (const fs::path& file : list_files(folder_for(index, "head")))
      write_file(rebased(file, folder_for(index, "head"), output), read_file(file));
  }
  return true;
}

}  // namespace joulegate::project
