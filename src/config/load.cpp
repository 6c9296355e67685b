#include "config/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "config/keys.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::config {
namespace {

// Build arguments hold commas themselves ("-Pci,fast"), so only spaces separate them.
Words split_list(const Key& key, const std::string& text) {
  const std::string spaced = replace_all(text, "\n", " ");
  return split(key.name == "build_args" ? spaced : replace_all(spaced, ",", " "), ' ');
}

void apply_override(Settings& settings, const Key& key, const Overrides& overrides) {
  const auto set = [&](const std::string& origin, const std::string& text) {
    assign(key, settings, {key.shape == Key::Shape::List ? split_list(key, text) : Words{text}, origin});
  };
  const auto flag = overrides.flags.find(key.flag());
  const auto variable = overrides.environment.find(key.variable());
  if (flag != overrides.flags.end()) {
    set(flag->first, flag->second);
  } else if (variable != overrides.environment.end() && !trim(variable->second).empty()) {
    // CI services pass an input that was left out as an empty variable.
    set(variable->first, variable->second);
  }
}

GateTable no_looser_than_defaults(GateTable gate) {
  const GateTable defaults;
  gate.informational = defaults.informational;
  for (const auto limit : {&GateTable::max_increase, &GateTable::min_increase_joules}) {
    if ((gate.*limit).value > (defaults.*limit).value) gate.*limit = defaults.*limit;
  }
  if (gate.max_call_increase.value > Limits{}.max_call_increase)
    gate.max_call_increase = defaults.max_call_increase;
  for (ScopedBudget& budget : gate.budgets) {
    if (budget.max_increase)
      budget.max_increase = std::min(*budget.max_increase, defaults.max_increase.value);
  }
  return gate;
}

Settings with_overrides(Settings settings, const Overrides& overrides) {
  for (const Key& key : all_keys()) apply_override(settings, key, overrides);
  return settings;
}

}  // namespace

Settings load_one(const std::string& name, const Overrides& overrides) {
  Settings settings;
  for (const Key& key : all_keys()) {
    if (key.full_name() == name) apply_override(settings, key, overrides);
  }
  return settings;
}

std::optional<ConfigFile> find_file(const Overrides& overrides, const fs::path& directory) {
  const Setting<fs::path> chosen = load_one("config", overrides).run.config_file;
  const fs::path path = chosen.value.empty() ? directory / default_file_name : chosen.value;
  const std::string name = chosen.value.empty() ? std::string(default_file_name) : chosen.value.string();
  std::error_code error;
  if (chosen.value.empty() && !fs::exists(path, error)) return std::nullopt;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) {
    throw UsageError(fmt::format("cannot read the configuration {}: {}. Give the path of a TOML file.", name,
                                 error.message()));
  }
  check_size(name, size);
  return ConfigFile{name, read_file(path)};
}

Settings load(const std::optional<ConfigFile>& file, const Overrides& overrides) {
  Settings settings;
  if (file) apply_file(settings, *file);
  return with_overrides(settings, overrides);
}

Settings load_sections(const ConfigFile& file, const Words& sections, const Overrides& overrides) {
  Settings settings;
  apply_file(settings, file, sections);
  return with_overrides(settings, overrides);
}

Settings with_base_limits(Settings settings, const std::optional<ConfigFile>& base_file,
                          const Overrides& overrides) {
  settings.gate = base_file ? GateTable{} : no_looser_than_defaults(settings.gate);
  settings.energy = {.grid_intensity = settings.energy.grid_intensity};
  settings.measure = {};
  std::vector<Acceptance> added = std::exchange(settings.accepted, {});
  if (base_file) apply_file(settings, *base_file, {"gate", "measure", "energy"});
  std::erase_if(added,
                [&](const Acceptance& entry) { return std::ranges::count(settings.accepted, entry) > 0; });
  settings.accepted = std::move(added);
  return with_overrides(settings, overrides);
}

}  // namespace joulegate::config
