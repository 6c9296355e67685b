#include "model/words.hpp"

#include <fmt/core.h>

#include <cmath>

namespace joulegate {

std::string count_text(std::size_t count, std::string_view noun) {
  const bool hisses = noun.ends_with('s') || noun.ends_with("ch");
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : hisses ? "es" : "s");
}

std::string_view suffix_of(Budget::Unit unit) {
  switch (unit) {
    case Budget::Unit::Joules: return "J";
    case Budget::Unit::CpuSeconds: return "s";
    case Budget::Unit::Evaluations: break;
  }
  return "evals";
}

std::string name_of(MeterKind kind) {
  switch (kind) {
    case MeterKind::Rapl: return "rapl";
    case MeterKind::Estimate: return "estimate";
  }
  return "";
}

std::string by_meter(const MeterInfo& meter) {
  return meter.kind == MeterKind::Rapl ? "measured" : "estimated";
}

std::string ratio_text(double ratio) {
  if (!std::isfinite(ratio)) return "any increase";
  if (is_told_in_times(ratio)) return fmt::format("{:.{}f} times", ratio, ratio < 9.95 ? 1 : 0);
  const double percent = (ratio - 1) * 100;
  return fmt::format("{:+.{}f}%", percent, std::abs(percent) < 9.95 ? 1 : 0);
}

std::string changed_text(double ratio) {
  return is_told_in_times(ratio) ? fmt::format("rose to {} as much", ratio_text(ratio))
                                 : "changed by " + ratio_text(ratio);
}

std::string interval_text(const EnergyChange& change) {
  constexpr double widest = 20;
  const std::string low = ratio_text(change.low);
  if (change.high > widest * change.ratio) return low + " or more";
  return (is_told_in_times(change.low) ? low.substr(0, low.find(' ')) : low) + " to " +
         ratio_text(change.high);
}

std::string without_package(const std::string& method) {
  const std::size_t last_dot = method.rfind('.');
  return last_dot == std::string::npos || last_dot == 0 ? method
                                                        : method.substr(method.rfind('.', last_dot - 1) + 1);
}

std::string subject_text(const EnergyChange& change) {
  const std::string& name = change.scope.name;
  std::string tests = count_text(change.tests, "unchanged test");
  switch (change.scope.kind) {
    case EnergyScope::Kind::AllTests: return tests;
    case EnergyScope::Kind::Module: return fmt::format("{} in the module {}", tests, name);
    case EnergyScope::Kind::Budget: return fmt::format("{} of the code in {}", tests, name);
    case EnergyScope::Kind::TestClass: return fmt::format("{} in {}", tests, name);
    case EnergyScope::Kind::Call: return "the generated call " + name;
    case EnergyScope::Kind::Command: break;
  }
  return "test_command";
}

}  // namespace joulegate
