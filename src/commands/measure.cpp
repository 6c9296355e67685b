#include "commands/measure.hpp"

#include <fmt/core.h>

#include "energy/tally.hpp"
#include "pipeline/metering.hpp"
#include "report/words.hpp"
#include "support/error.hpp"

namespace joulegate::commands {

Ending measure_command(const Call& call, const std::vector<std::string>& command) {
  return pipeline::run_reported(report::Job::Measure, call, [&](report::Report& report) {
    if (command.empty())
      throw UsageError("there is no command to measure. Write `joulegate measure -- COMMAND`.");
    const config::Settings settings = config::load(config::find_file(call.overrides, "."), call.overrides);
    // The file's max_energy is meant for the project's tests, and this may be any command.
    const std::optional<double> most = config::load_one("max_energy", call.overrides).gate.max_joules.value;
    const auto meter = pipeline::open_meter(settings);

    const energy::Tally tally(*meter, energy::Tally::Of::DescendantsOnly);
    const int exit_code = run_in_foreground({command});
    report.command = {tally.so_far(), exit_code};
    report.meter = meter->info();
    report.grid_intensity = settings.energy.grid_intensity.value;

    if (exit_code != 0) {
      throw JobError(
          fmt::format("{} failed with exit code {}, so its energy says nothing. Make it pass first.",
                      command.front(), exit_code));
    }
    const double joules = report.command->expense.joules;
    if (!most || joules <= *most) return;
    report.verdict.reasons.push_back(fmt::format("The command took {} ({}), over the max_energy of {}.",
                                                 report::joules_text(joules), by_meter(*report.meter),
                                                 report::joules_text(*most)));
  });
}

}  // namespace joulegate::commands
