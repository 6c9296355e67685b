#include "config/keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "config/quantity.hpp"
#include "config/spelling.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::config {
namespace {

constexpr std::uint64_t most_jobs = 256;
constexpr std::uint64_t most_files = 200;

std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most) {
  text = trim(text);
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || rest != end || number < least || number > most) {
    throw BadValue(fmt::format("it is not a whole number in range. Give one from {} to {}.", least, most));
  }
  return number;
}

std::uint64_t parse_seed(std::string_view text) {
  return parse_whole(text, 0, std::numeric_limits<std::uint64_t>::max());
}

int parse_jobs(std::string_view text) { return static_cast<int>(parse_whole(text, 1, most_jobs)); }

int parse_files(std::string_view text) { return static_cast<int>(parse_whole(text, 1, most_files)); }

bool parse_switch(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  throw BadValue("it is neither true nor false. Write one of the two.");
}

MeterChoice parse_meter(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "auto") return MeterChoice::Auto;
  if (word == "rapl") return MeterChoice::Rapl;
  if (word == "estimate") return MeterChoice::Estimate;
  throw BadValue(R"(there is no such meter. Write "auto", "rapl" or "estimate".)");
}

BudgetPolicy parse_policy(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "adaptive") return BudgetPolicy::Adaptive;
  if (word == "equal") return BudgetPolicy::Equal;
  throw BadValue(R"(there is no such policy. Write "adaptive" or "equal".)");
}

AssertionChoice parse_assertions(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "auto") return AssertionChoice::Auto;
  if (word == "junit") return AssertionChoice::JUnit;
  if (word == "assertj") return AssertionChoice::AssertJ;
  throw BadValue(R"(there is no such style. Write "auto", "junit" or "assertj".)");
}

MockChoice parse_mocks(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "auto") return MockChoice::Auto;
  if (word == "mockito") return MockChoice::Mockito;
  if (word == "none") return MockChoice::None;
  throw BadValue(R"(there is no such choice. Write "auto", "mockito" or "none".)");
}

CommentChoice parse_comment(std::string_view text) {
  const std::string word = replace_all(lower_case(trim(text)), "_", "-");
  if (word == "always" || word == "true") return CommentChoice::Always;
  if (word == "on-failure") return CommentChoice::OnFailure;
  if (word == "never" || word == "false") return CommentChoice::Never;
  throw BadValue(R"(there is no such choice. Write "always", "on-failure" or "never".)");
}

CommitChoice parse_commit_tests(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "off" || word == "false") return CommitChoice::Off;
  if (word == "new") return CommitChoice::New;
  if (word == "all") return CommitChoice::All;
  throw BadValue(R"(there is no such choice. Write "off", "new", or "all" to commit re-recorded tests too.)");
}

double parse_cpu_power(std::string_view text) {
  const double watts = parse_watts(text);
  if (watts <= 0) throw BadValue(R"(work is never free. Write it like "3.5W".)");
  return watts;
}

double parse_coverage_drop(std::string_view text) {
  const double drop = parse_fraction(text);
  if (drop > 1) throw BadValue(R"(coverage cannot fall by more than 100 points. Write it like "1%".)");
  return drop;
}

double parse_coverage(std::string_view text) {
  const double coverage = parse_fraction(text);
  if (coverage > 1) throw BadValue(R"(coverage is at most 100%. Write it like "80%".)");
  return coverage;
}

std::string parse_text(std::string_view text) {
  if (trim(text).empty()) throw BadValue("it is empty. Give a value, or leave it out.");
  return std::string(text);
}

std::string parse_own_folder(std::string_view text) {
  const fs::path path = (fs::path(parse_text(trim(text))) / "").lexically_normal();
  if (path.is_absolute() || *path.begin() == "..")
    throw BadValue(R"(it lies outside the project. Write it like "src", from the folder of joulegate.toml.)");
  return path.has_filename() ? path : path.parent_path();
}

std::string parse_tag(std::string_view text) { return parse_text(trim(text)); }

std::string parse_class_pattern(std::string_view text) {
  text = trim(text);
  if (!could_name_classes(text)) {
    throw BadValue(fmt::format(
        R"("{}" is not a pattern of class names. Write each one like "com.acme.**" or "**.dto.*".)", text));
  }
  return std::string(text);
}

// `field` leads from the settings to the one that this key sets.
template <typename Field, typename Parse>
Key single(const char* section, const char* name, Field field, Parse parse) {
  return {section, name, Key::Shape::Single, [=](Settings& settings, const RawValue& raw) {
            field(settings) = {parse(raw.words.at(0)), raw.origin};
          }};
}

template <typename Field, typename Parse>
Key list(const char* section, const char* name, Field field, Parse parse) {
  return {section, name, Key::Shape::List, [=](Settings& settings, const RawValue& raw) {
            Words words(raw.words.size());
            std::ranges::transform(raw.words, words.begin(), parse);
            field(settings) = {words, raw.origin};
          }};
}

Key named_with_section(Key key) {
  key.needs_section = true;
  return key;
}

}  // namespace

std::string Key::variable() const {
  std::string upper = full_name();
  for (char& letter : upper) {
    if (letter != '_') letter -= 'a' - 'A';
  }
  return "JOULEGATE_" + upper;
}

std::string Key::flag() const { return "--" + replace_all(full_name(), "_", "-"); }

// NOLINTNEXTLINE(bugprone-macro-parentheses): a member cannot be put in parentheses
#define FIELD(path) [](Settings& settings) -> auto& { return settings.path; }

std::vector<Key> all_keys() {
  return {
      single("generation", "budget", FIELD(generation.budget), parse_budget),
      single("generation", "nightly_budget", FIELD(generation.nightly_budget), parse_budget),
      single("generation", "nightly_files", FIELD(generation.nightly_files), parse_files),
      list("generation", "include", FIELD(generation.include), parse_class_pattern),
      list("generation", "exclude", FIELD(generation.exclude), parse_class_pattern),
      single("generation", "header_file", FIELD(generation.header_file), parse_text),
      single("generation", "format_command", FIELD(generation.format_command), parse_text),
      single("generation", "policy", FIELD(generation.policy), parse_policy),
      single("generation", "assertions", FIELD(generation.assertions), parse_assertions),
      single("generation", "mocks", FIELD(generation.mocks), parse_mocks),
      list("project", "build_args", FIELD(build_args), parse_text),
      list("project", "leave_out", FIELD(leave_out), parse_own_folder),
      single("project", "build_command", FIELD(plain.build_command), parse_text),
      single("project", "classes", FIELD(plain.classes), parse_own_folder),
      single("project", "test_classes", FIELD(plain.test_classes), parse_own_folder),
      list("project", "sources", FIELD(plain.sources), parse_own_folder),
      list("project", "test_sources", FIELD(plain.test_sources), parse_own_folder),
      list("project", "class_path", FIELD(plain.class_path), parse_text),
      single("measure", "timeout", FIELD(measure.timeout_seconds), parse_seconds),
      named_with_section(single("measure", "budget", FIELD(measure.budget), parse_budget)),
      list("measure", "exclude_tags", FIELD(measure.exclude_tags), parse_tag),
      single("measure", "test_command", FIELD(measure.test_command), parse_text),
      single("measure", "include_external", FIELD(measure.include_external), parse_switch),
      single("gate", "max_energy", FIELD(gate.max_joules), parse_joules),
      single("gate", "max_increase", FIELD(gate.max_increase), parse_fraction),
      single("gate", "min_increase", FIELD(gate.min_increase_joules), parse_joules),
      single("gate", "max_call_increase", FIELD(gate.max_call_increase), parse_fraction),
      single("gate", "max_coverage_drop", FIELD(gate.max_coverage_drop), parse_coverage_drop),
      single("gate", "min_changed_coverage", FIELD(gate.min_changed_coverage), parse_coverage),
      single("gate", "informational", FIELD(gate.informational), parse_switch),
      single("energy", "meter", FIELD(energy.meter), parse_meter),
      single("energy", "cpu_power", FIELD(energy.cpu_watts), parse_cpu_power),
      single("energy", "idle_power", FIELD(energy.idle_watts), parse_watts),
      single("energy", "grid_intensity", FIELD(energy.grid_intensity), parse_grid_intensity),
      single("report", "comment", FIELD(comment), parse_comment),
      single("", "base", FIELD(run.base), parse_text),
      single("", "config", FIELD(run.config_file), parse_text),
      single("", "report_dir", FIELD(run.report_dir), parse_text),
      single("", "state_dir", FIELD(run.state_dir), parse_text),
      single("", "java_home", FIELD(run.java_home), parse_text),
      single("", "powercap_root", FIELD(run.powercap_root), parse_text),
      single("", "seed", FIELD(run.seed), parse_seed),
      single("", "jobs", FIELD(run.jobs), parse_jobs),
      list("", "build_env", FIELD(run.build_env), parse_text),
      single("", "artifact", FIELD(run.artifact), parse_text),
      single("", "commit_tests", FIELD(run.commit_tests), parse_commit_tests),
      single("", "forge_timeout", FIELD(run.forge_timeout_seconds), parse_seconds),
  };
}

#undef FIELD

void assign(const Key& key, Settings& settings, const RawValue& value) {
  try {
    key.assign(settings, value);
  } catch (const BadValue& problem) {
    throw wrong_value(key.name, key.shape, value, problem);
  }
}

UsageError wrong_value(const std::string& name, Key::Shape shape, const RawValue& value,
                       const BadValue& problem) {
  const std::string shown = shape == Key::Shape::List ? "" : fmt::format(" \"{}\"", value.words.at(0));
  return UsageError(fmt::format("{}: wrong {}{}: {}", value.origin, name, shown, problem.what()));
}

}  // namespace joulegate::config
