// Everything that a user can set, typed, with where each value came from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/budget.hpp"
#include "model/generation.hpp"
#include "model/limits.hpp"
#include "model/meter.hpp"
#include "support/files.hpp"

namespace joulegate::config {

template <typename T>
struct Setting {
  T value{};
  std::string origin;  // "joulegate.toml:7", "JOULEGATE_BUDGET" or "--budget"; empty for the default
};

using Words = std::vector<std::string>;

struct GenerationTable {
  Setting<Budget> budget{{Budget::Unit::Joules, 200}};
  Setting<Budget> nightly_budget{{Budget::Unit::Joules, 20'000}};
  Setting<int> nightly_files{20};
  Setting<Words> include;
  Setting<Words> exclude;
  Setting<std::string> header_file;
  Setting<std::string> format_command;
  Setting<BudgetPolicy> policy{BudgetPolicy::Adaptive};
  Setting<AssertionChoice> assertions{AssertionChoice::Auto};
  Setting<MockChoice> mocks{MockChoice::Auto};

  bool selects(std::string_view class_name) const;
};

// For a project without Maven or Gradle. Paths start at its folder.
struct PlainTable {
  Setting<std::string> build_command;
  Setting<fs::path> classes{"build/classes"};
  Setting<fs::path> test_classes{"build/test-classes"};
  Setting<Words> sources{{"src"}};
  Setting<Words> test_sources{{"test"}};
  Setting<Words> class_path;
};

struct MeasureTable {
  Setting<double> timeout_seconds{std::chrono::duration<double>(MeasureSettings{}.timeout).count()};
  Setting<std::optional<Budget>> budget;
  Setting<Words> exclude_tags;
  Setting<std::string> test_command;
  Setting<bool> include_external;

  MeasureSettings values() const;
};

// Percentages are fractions here.
struct GateTable {
  Setting<std::optional<double>> max_joules;
  Setting<double> max_increase{Limits{}.max_increase};
  Setting<double> min_increase_joules{Limits{}.min_increase};
  Setting<std::optional<double>> max_call_increase;  // else the default, or max_increase if that is more
  Setting<std::optional<double>> max_coverage_drop;
  Setting<std::optional<double>> min_changed_coverage;
  Setting<bool> informational;
  std::vector<ScopedBudget> budgets;
};

struct EnergyTable {
  Setting<MeterChoice> meter{MeterChoice::Auto};
  Setting<std::optional<double>> cpu_watts;
  Setting<std::optional<double>> idle_watts;
  Setting<double> grid_intensity{default_grid_intensity};
};

enum class CommentChoice { Always, OnFailure, Never };
enum class CommitChoice { Off, New, All };

// These belong to one call or one machine, so they have a flag and a variable, but no key in the file.
struct RunSettings {
  Setting<std::string> base;
  Setting<fs::path> config_file;
  Setting<fs::path> report_dir{".joulegate/report"};
  Setting<fs::path> state_dir;
  Setting<fs::path> java_home;
  Setting<fs::path> powercap_root{"/sys/class/powercap"};
  Setting<std::uint64_t> seed{1};
  Setting<int> jobs{1};
  Setting<Words> build_env;  // so that no pull request can ask for a token in its file
  Setting<std::string> artifact;
  Setting<CommitChoice> commit_tests{CommitChoice::Off};
  Setting<double> forge_timeout_seconds{90};

  std::chrono::milliseconds forge_timeout() const;
};

struct Settings {
  GenerationTable generation;
  Setting<Words> build_args;
  Setting<Words> leave_out;
  PlainTable plain;
  MeasureTable measure;
  GateTable gate;
  std::vector<Acceptance> accepted;
  EnergyTable energy;
  Setting<CommentChoice> comment{CommentChoice::Always};
  RunSettings run;

  Limits limits() const;
};

}  // namespace joulegate::config
