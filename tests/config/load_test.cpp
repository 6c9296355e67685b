#include "config/load.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "config/keys.hpp"
#include "helpers/paths.hpp"
#include "support/error.hpp"

namespace joulegate::config {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Settings load_text(const std::string& text, const Overrides& overrides = {}) {
  return load(ConfigFile{"joulegate.toml", text}, overrides);
}

std::string error_of(const std::string& text, const Overrides& overrides = {}) {
  try {
    load_text(text, overrides);
  } catch (const UsageError& error) {
    return error.what();
  }
  return "no error";
}

TEST(Config, HasDefaultsWithoutAFile) {
  const TempDir empty;
  const Settings settings = load(find_file({}, empty.path()), {});
  EXPECT_EQ(settings.generation.budget.value.amount, 200);
  EXPECT_EQ(settings.generation.budget.origin, "");
  EXPECT_EQ(settings.gate.max_increase.value, 0.2);
  EXPECT_EQ(settings.gate.min_increase_joules.value, 0.05);
  EXPECT_FALSE(settings.gate.max_joules.value);
  EXPECT_EQ(settings.run.jobs.value, 1);
}

TEST(Config, ReadsTheExample) {
  const Settings settings = load(find_file({}, testing::source_dir() / "config"), {});
  EXPECT_THAT(settings.generation.include.value, ElementsAre("com.acme.**"));
  EXPECT_THAT(settings.generation.exclude.value, ElementsAre("**.dto.*"));
  EXPECT_THAT(settings.build_args.value, ElementsAre("-Pci"));
  EXPECT_THAT(settings.measure.exclude_tags.value, ElementsAre("slow"));
  EXPECT_EQ(settings.measure.timeout_seconds.value, 600);
  EXPECT_EQ(settings.gate.max_joules.value, 500);
  EXPECT_EQ(settings.gate.max_coverage_drop.value, 0.01);
  EXPECT_THAT(settings.energy.meter.origin, HasSubstr("joulegate.toml:"));
}

TEST(Config, EveryKeyIsInTheExampleAndTheManual) {
  const std::string example = read_file(testing::source_dir() / "config/joulegate.toml");
  const std::string manual = read_file(testing::source_dir() / "docs/configuration.md");
  for (const Key& key : all_keys()) {
    EXPECT_THAT(manual, HasSubstr(key.variable()));
    if (key.section.empty()) continue;
    EXPECT_THAT(example, ::testing::ContainsRegex("\n(# )?" + key.name + " = "));
  }
}

TEST(Config, TheTwoBudgetsAreApart) {
  const std::string file = "[generation]\nbudget = '1J'\n[measure]\nbudget = '2s'\n";
  EXPECT_EQ(load_text(file, {.environment = {{"JOULEGATE_BUDGET", "3J"}}}).measure.budget.value->amount, 2);
  const Settings settings = load_text(file, {.environment = {{"JOULEGATE_MEASURE_BUDGET", "4J"}}});
  EXPECT_EQ(std::pair(settings.generation.budget.value.amount, settings.measure.budget.value->amount),
            std::pair(1.0, 4.0));
}

TEST(Config, FlagsWinOverVariablesAndThoseOverTheFile) {
  const std::string file = "[generation]\nbudget = '1J'\n";
  Overrides overrides{.environment = {{"JOULEGATE_BUDGET", ""}}};
  EXPECT_EQ(load_text(file, overrides).generation.budget.origin, "joulegate.toml:2");
  overrides.environment["JOULEGATE_BUDGET"] = "2J";
  EXPECT_EQ(load_text(file, overrides).generation.budget.value.amount, 2);
  overrides.flags["--budget"] = "3J";
  EXPECT_EQ(load_text(file, overrides).generation.budget.value.amount, 3);
  EXPECT_EQ(load_text(file, overrides).generation.budget.origin, "--budget");
}

TEST(Config, VariablesHoldLists) {
  const Settings settings = load_text(
      "", {.environment = {{"JOULEGATE_EXCLUDE", "a.*, b.*"}, {"JOULEGATE_BUILD_ARGS", "-Pci,fast -o"}}});
  EXPECT_THAT(settings.generation.exclude.value, ElementsAre("a.*", "b.*"));
  EXPECT_THAT(settings.build_args.value, ElementsAre("-Pci,fast", "-o"));
}

TEST(Config, AChangeCannotRaiseItsOwnLimits) {
  const Settings head = load_text(
      "generation.budget = '9J'\nmeasure.timeout = '1s'\n[gate]\nmax_increase = '900%'\ninformational = "
      "true");
  const ConfigFile base{"base", "generation.budget = 'nonsense'\ngate.max_increase = '5%'"};
  const Settings settings = with_base_limits(head, base, {.environment = {{"JOULEGATE_MAX_ENERGY", "7J"}}});
  EXPECT_EQ(settings.gate.max_increase.value, 0.05);
  EXPECT_FALSE(settings.gate.informational.value);
  EXPECT_EQ(settings.measure.timeout_seconds.value, 600);
  EXPECT_EQ(settings.gate.max_joules.value, 7);
  EXPECT_EQ(settings.generation.budget.value.amount, 9);
}

TEST(Config, ReadsAFileAsWindowsSavesIt) {
  const Settings settings =
      load_text("\xef\xbb\xbf[gate]\r\nmax_increase = 30\r\nmax_energy = \"0.2 kj\"\r\n");
  EXPECT_EQ(settings.gate.max_increase.value, 0.3);
  EXPECT_EQ(settings.gate.max_joules.value, 200);
}

TEST(Config, AnUnknownNameSuggestsTheNearest) {
  EXPECT_EQ(error_of("[gate]\nmax_incrase = '1%'"),
            "joulegate.toml:2: unknown key max_incrase in [gate]. Did you mean max_increase in [gate]?");
  EXPECT_THAT(error_of("[gate]\nbudget = '1J'"), HasSubstr("Move it to [generation]."));
  EXPECT_THAT(error_of("budget = '1J'"), HasSubstr("outside any section. Move it to [generation]."));
  EXPECT_EQ(error_of("\n[Gates]"), "joulegate.toml:2: unknown section [Gates]. Did you mean [gate]?");
}

TEST(Config, AWrongValueNamesItsPlaceCauseAndFix) {
  EXPECT_EQ(error_of("[gate]\n\nmax_energy = 500"),
            R"(joulegate.toml:3: wrong max_energy "500": it has no unit. )"
            R"(Write it like "500J", "1.5kJ" or "0.1Wh".)");
  EXPECT_THAT(error_of("[generation]\nbudget = 200J"), HasSubstr("joulegate.toml:2: not valid TOML"));
  EXPECT_THAT(error_of("[generation]\nbudget = “200J”"), HasSubstr("straight quotes"));
  EXPECT_THAT(error_of("generation.include = ['com/acme/**']"), HasSubstr("not a pattern of class names"));
  EXPECT_THAT(error_of("project.build_args = '-Pci -o'"), HasSubstr("takes a list"));
  EXPECT_THAT(error_of("gate.max_energy = ['1J']"), HasSubstr("takes one value"));
  EXPECT_THAT(error_of("gate = 3"), HasSubstr("gate is a section"));
  EXPECT_THAT(error_of(std::string("\xff\xfe[\0", 4)), HasSubstr("Save it as UTF-8"));
  EXPECT_THAT(error_of(std::string(70000, '#')), HasSubstr("larger than 64 KiB"));
  EXPECT_THAT(error_of("", {.environment = {{"JOULEGATE_JOBS", "0"}}}),
              HasSubstr("JOULEGATE_JOBS: wrong jobs"));
  EXPECT_THAT(error_of("", {.flags = {{"--meter", "watt"}}}), HasSubstr("--meter: wrong meter \"watt\""));
}

TEST(Config, AFileThatWasAskedForMustExist) {
  const TempDir empty;
  EXPECT_THROW(find_file({.flags = {{"--config", empty.path() / "none.toml"}}}, empty.path()), UsageError);
  EXPECT_THROW(find_file({.flags = {{"--config", empty.path()}}}, empty.path()), UsageError);
}

}  // namespace
}  // namespace joulegate::config
