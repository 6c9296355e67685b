#include "config/entries.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "config/quantity.hpp"
#include "config/spelling.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::config {
namespace {

std::string parse_scope(std::string_view text) {
  text = trim(text);
  if (!could_name_classes(text)) {
    throw BadValue(
        R"(it names no part of the project. Write it like "com.acme.Crypto", "com.acme" or "com.acme:core".)");
  }
  return std::string(text);
}

std::string parse_reason(std::string_view text) {
  if (trim(text).empty()) throw BadValue("it is empty. Tell reviewers why the increase is worth it.");
  return std::string(trim(text));
}

class EntryReader {
 public:
  EntryReader(const RawEntry& entry, const Words& keys) : entry_(entry) {
    for (const auto& [name, value] : entry.values) {
      if (std::ranges::count(keys, name) > 0) continue;
      throw UsageError(fmt::format(
          "{}: unknown key {} in [[gate.{}]]. Did you mean {}? Keys of [gate] itself go above it.",
          value.origin, name, entry.kind, nearest(name, keys)));
    }
  }

  template <typename Value>
  std::optional<Value> optional(const std::string& name, Value (*parse)(std::string_view)) const {
    const auto raw = entry_.values.find(name);
    if (raw == entry_.values.end()) return std::nullopt;
    try {
      return parse(raw->second.words.at(0));
    } catch (const BadValue& problem) {
      throw wrong_value(name, Key::Shape::Single, raw->second, problem);
    }
  }

  template <typename Value>
  Value required(const std::string& name, Value (*parse)(std::string_view)) const {
    if (std::optional<Value> value = optional(name, parse)) return *value;
    throw UsageError(fmt::format("{}: [[gate.{}]] has no {}. Add it.", entry_.origin, entry_.kind, name));
  }

 private:
  const RawEntry& entry_;
};

}  // namespace

void add_entry(Settings& settings, const RawEntry& entry) {
  if (entry.kind == "accept") {
    const EntryReader reader(entry, {"scope", "up_to", "reason"});
    settings.accepted.push_back({reader.required("scope", parse_scope),
                                 reader.required("up_to", parse_fraction),
                                 reader.required("reason", parse_reason)});
    return;
  }
  const EntryReader reader(entry, {"scope", "max_increase", "max_energy"});
  const ScopedBudget& budget = settings.gate.budgets.emplace_back(
      ScopedBudget{reader.required("scope", parse_scope), reader.optional("max_increase", parse_fraction),
                   reader.optional("max_energy", parse_joules)});
  if (!budget.max_increase && !budget.max_energy)
    throw UsageError(
        fmt::format("{}: [[gate.budget]] sets no limit. Add max_increase or max_energy.", entry.origin));
}

}  // namespace joulegate::config
