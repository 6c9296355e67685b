#include "testrun/coverage_data.hpp"

#include <set>

#include "bytecode/class_file.hpp"
#include "bytecode/class_source.hpp"

namespace joulegate::testrun {
namespace {

std::string pattern_for(const std::string& class_name) {
  const std::size_t dot = class_name.rfind('.');
  return (dot == std::string::npos ? class_name : class_name.substr(0, dot + 1)) + "*";
}

}  // namespace

std::vector<std::string> classes_to_cover(const Module& module, const std::vector<std::string>& watched) {
  std::set<std::string> patterns;
  for (const std::string& name : bytecode::open_classes(module.classes)->names())
    patterns.insert(pattern_for(bytecode::dotted(name)));
  for (const std::string& name : watched) patterns.insert(pattern_for(name));
  // In sorted order, "a.b.*" comes just before the patterns that it makes needless.
  std::vector<std::string> widest;
  for (const std::string& pattern : patterns) {
    if (widest.empty() || !pattern.starts_with(widest.back().substr(0, widest.back().size() - 1)))
      widest.push_back(pattern);
  }
  if (widest.empty()) widest.emplace_back("-");  // no class has this name
  return widest;
}

fs::path join_coverage(RunContext& context, const std::vector<fs::path>& files) {
  std::string bytes;
  for (const fs::path& file : files) bytes += read_file(file);
  fs::path joined = context.new_path("coverage.exec");
  write_file(joined, bytes);
  return joined;
}

}  // namespace joulegate::testrun
