#include "compare/test_command.hpp"

#include <fmt/core.h>

#include "compare/stalls.hpp"
#include "energy/tally.hpp"
#include "support/copy_variables.hpp"
#include "support/folder_walk.hpp"
#include "support/shell.hpp"

namespace joulegate::compare {
namespace {

// What lies outside `original`, and a `node_modules`, stays shared with that build, which is itself a copy.
void copy_tree(const fs::path& original, const fs::path& copy) {
  fs::create_directory(copy);
  walk_folder(original, [&](const std::string& path, const struct stat& status) {
    const fs::path source = original / path;
    if (S_ISLNK(status.st_mode)) {
      const fs::path target = fs::read_symlink(source);
      const fs::path end = source.parent_path() / target;
      fs::create_symlink(is_inside(end, original) ? target : end, copy / path);
    } else if (S_ISDIR(status.st_mode) && source.filename() == "node_modules") {
      fs::create_symlink(source, copy / path);
    } else if (S_ISDIR(status.st_mode)) {
      fs::create_directory(copy / path);
      return true;
    } else if (S_ISREG(status.st_mode) && ::access(source.c_str(), R_OK) == 0) {
      fs::copy_file(source, copy / path);
    }
    return false;
  });
}

}  // namespace

TestCommand::Copy TestCommand::copy_build(RunContext& context, const Project& project,
                                          const fs::path& checkout) {
  const fs::path copy = context.new_path("build");
  copy_tree(project.build_root, copy);
  return {rebased(rebased(project.directory, project.build_root, copy), project.source_root, copy),
          variables_for_copy(checkout, copy)};
}

TestCommand::TestCommand(RunContext& context, const MeasureRequest& request)
    : context_(context),
      scope_{EnergyScope::Kind::Command, context.settings.test_command},
      head_(copy_build(context, request.head, request.head.source_root)),
      base_(request.base ? copy_build(context, *request.base, request.head.source_root) : Copy()),
      has_same_tests_(std::ranges::none_of(request.touched, &TouchedModule::tests_changed)) {
  for (const TouchedModule& module : request.touched)
    scope_.classes.insert(scope_.classes.end(), module.classes.begin(), module.classes.end());
  if (request.touched.size() == 1) scope_.module = request.touched.front().id;
}

std::optional<double> TestCommand::run(const Copy& copy, const std::string& side) {
  const energy::Tally tally(context_.meter, energy::Tally::Of::DescendantsOnly);
  const bool has_own_limit = &copy == &head_ && has_same_tests_ && time_on_base_ &&
                             context_.longest_after(*time_on_base_) < context_.time_left();
  const ProcessResult result =
      run_shell(scope_.name, copy.directory, context_.jdk.home,
                has_own_limit ? context_.longest_after(*time_on_base_) : context_.time_left(), copy.variables,
                &daemons_);
  if (result.succeeded()) return std::max(tally.so_far().joules, testrun::least_joules);
  if (result.timed_out) {
    fault_ = has_own_limit ? stall_fault : context_.why_out_of_time();
    if (has_own_limit) {
      stall_ = {"test_command",
                fmt::format("it took over {:.3g} s, against {:.2g} s on the base", result.wall_seconds,
                            std::chrono::duration<double>(*time_on_base_).count())};
    }
    return std::nullopt;
  }
  fault_ = fmt::format("test_command failed on {} with exit code {}", side, result.exit_code);
  context_.warn(fmt::format("{}.\n{}", fault_, last_output(result)));
  return std::nullopt;
}

void TestCommand::warm_up_base() {
  const Clock::time_point start = Clock::now();
  if (run(base_, "the base"))
    time_on_base_ = std::chrono::ceil<std::chrono::milliseconds>(Clock::now() - start);
}

std::optional<std::vector<PartCost>> TestCommand::take_pair(bool head_first) {
  std::optional<double> head = head_first ? run_on_head() : std::nullopt;
  const std::optional<double> base = fault_.empty() ? run(base_, "the base") : std::nullopt;
  if (base && !head_first) head = run_on_head();
  if (!base || !head) return std::nullopt;
  return std::vector<PartCost>{{scope_, {*base, *head}}};
}

}  // namespace joulegate::compare
