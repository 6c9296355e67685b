#include "measure/test_command.hpp"

#include <fmt/core.h>

#include "energy/tally.hpp"
#include "support/shell.hpp"

namespace joulegate::measure {
namespace {

// Returns the project's folder in the copy.
fs::path copy_build(Lab& lab, const Project& project) {
  const fs::path copy = lab.new_path("build");
  fs::copy(project.build_root, copy, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  return rebased(rebased(project.directory, project.build_root, copy), project.source_root, copy);
}

}  // namespace

TestCommand::TestCommand(Lab& lab, const MeasureRequest& request)
    : lab_(lab),
      scope_{EnergyScope::Kind::Command, lab.settings.test_command},
      head_(copy_build(lab, request.head)),
      base_(request.base ? copy_build(lab, *request.base) : fs::path()) {
  for (const TouchedModule& module : request.touched)
    scope_.classes.insert(scope_.classes.end(), module.classes.begin(), module.classes.end());
  if (request.touched.size() == 1) scope_.module = request.touched.front().id;
  adopt_orphans();  // a build's daemon does the work
}

std::optional<double> TestCommand::run(const fs::path& directory, const std::string& side) {
  const energy::Tally tally(lab_.meter, energy::Tally::Of::DescendantsOnly);
  const ProcessResult result = run_shell(scope_.name, directory, lab_.jdk.home, lab_.time_left());
  if (result.succeeded()) return std::max(tally.so_far().joules, least_joules);
  if (result.timed_out) {
    fault_ = out_of_time;
    return std::nullopt;
  }
  fault_ = fmt::format("test_command failed on {} with exit code {}", side, result.exit_code);
  lab_.warn(fmt::format("{}.\n{}", fault_, last_output(result)));
  return std::nullopt;
}

// A first run compiles and downloads, which the later ones do not. Head has had its own.
bool TestCommand::calibrate() { return fault_.empty() && run(base_, "the base"); }

std::optional<std::vector<PartCost>> TestCommand::take_pair(bool head_first) {
  std::optional<double> head = head_first ? run_on_head() : std::nullopt;
  const std::optional<double> base = fault_.empty() ? run(base_, "the base") : std::nullopt;
  if (base && !head_first) head = run_on_head();
  if (!base || !head) return std::nullopt;
  return std::vector<PartCost>{{scope_, {*base, *head}}};
}

}  // namespace joulegate::measure
