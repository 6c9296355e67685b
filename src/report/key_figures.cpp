#include "report/key_figures.hpp"

namespace joulegate::report {

std::vector<KeyFigure> key_figures(const Report& report) {
  if (!report.measurement) return {};
  const SuiteRun& head = report.measurement->head;
  const std::optional<SuiteRun>& base = report.measurement->base;
  std::vector<KeyFigure> figures;
  if (base && base->joules) figures.push_back({"base-joules", *base->joules});
  if (head.joules) figures.push_back({"head-joules", *head.joules});
  if (const std::optional<EnergyChange>& change = report.measurement->change) {
    figures.push_back({"energy-ratio", change->ratio});
    figures.push_back({"delta-joules", change->base_joules * (change->ratio - 1)});
  }
  const auto add_coverage = [&](const std::string& name, CoverageCount Coverage::* kind) {
    if (!head.coverage) return;
    const double percent = 100 * ((*head.coverage).*kind).ratio();
    figures.push_back({name, percent});
    if (base && base->coverage)
      figures.push_back({name + "-delta", percent - 100 * ((*base->coverage).*kind).ratio()});
  };
  add_coverage("line-coverage", &Coverage::line);
  add_coverage("branch-coverage", &Coverage::branch);
  return figures;
}

}  // namespace joulegate::report
