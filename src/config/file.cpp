#include "config/file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "config/entries.hpp"
#include "config/keys.hpp"
#include "config/spelling.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::config {
namespace {

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return trim(text.substr(0, text.find('\n')));
}

std::string_view fix_for_syntax(std::string_view line, std::string_view description) {
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };
  if (has(description, "utf-8")) return "Save the file as UTF-8.";
  if (has(description, "redefine")) return "Keep only one of the two.";
  if (has(line, "“") || has(line, "”") || has(line, "‘")) return "Use straight quotes: \".";
  if (has(line, "\u00a0")) return "Replace the line's no-break spaces with plain ones.";
  return R"(Write a section like [gate], and a setting like max_increase = "20%", with the quotes.)";
}

toml::table parse(const ConfigFile& file) {
  check_size(file.name, file.text.size());
  if (file.text.find('\0') != std::string::npos) {
    throw UsageError(fmt::format("{} is UTF-16 or binary. Save it as UTF-8.", file.name));
  }
  try {
    return toml::parse(file.text);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    throw UsageError(fmt::format("{}:{}: not valid TOML ({}). {}", file.name, line, error.description(),
                                 fix_for_syntax(line_of(file.text, line), error.description())));
  }
}

std::optional<std::string> scalar_text(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
  return std::nullopt;
}

class FileReader {
 public:
  FileReader(Settings& settings, const ConfigFile& file) : settings_(settings), file_(file) {
    std::erase_if(keys_, [](const Key& key) { return key.section.empty(); });
  }

  void read_section(const toml::key& section, const toml::node& node) {
    if (std::ranges::count(keys_, section.str(), &Key::section) == 0) {
      if (!node.is_table() && !node.is_array_of_tables()) reject_key("", section);
      throw UsageError(fmt::format("{}: unknown section [{}]. Did you mean [{}]?", origin(section),
                                   section.str(), nearest(section.str(), column(&Key::section))));
    }
    if (!node.is_table()) {
      throw UsageError(fmt::format("{0}: {1} is a section. Write [{1}] on a line of its own, above its keys.",
                                   origin(section), section.str()));
    }
    for (const auto& [name, value] : *node.as_table()) {
      const bool is_entry = name == "accept" || (name == "budget" && (value.is_table() || value.is_array()));
      if (section == "gate" && is_entry) {
        read_entries(name, value);
        continue;
      }
      const auto key = std::ranges::find(keys_, std::pair(section.str(), name.str()), [](const Key& each) {
        return std::pair<std::string_view, std::string_view>(each.section, each.name);
      });
      if (key == keys_.end()) reject_key(section.str(), name);
      assign(*key, settings_, {words_of(*key, value, origin(name)), origin(name)});
    }
  }

 private:
  std::string origin(const toml::key& name) const {
    return fmt::format("{}:{}", file_.name, name.source().begin.line);
  }

  void read_entries(const toml::key& kind, const toml::node& node) {
    const toml::array* entries = node.as_array();
    if (entries == nullptr || (!entries->empty() && !entries->is_array_of_tables())) {
      throw UsageError(
          fmt::format("{}: there can be several of these. Write [[gate.{}]], with double brackets.",
                      origin(kind), kind.str()));
    }
    for (const toml::node& table : *entries) {
      RawEntry entry{std::string(kind.str()), fmt::format("{}:{}", file_.name, table.source().begin.line)};
      for (const auto& [name, value] : *table.as_table()) {
        const Key key{.name = std::string(name.str())};
        entry.values[key.name] = {words_of(key, value, origin(name)), origin(name)};
      }
      add_entry(settings_, entry);
    }
  }

  Words column(std::string Key::* field) const {
    Words words;
    for (const Key& key : keys_) words.push_back(key.*field);
    return words;
  }

  [[noreturn]] void reject_key(std::string_view section, const toml::key& name) const {
    const std::string near = nearest(name.str(), column(&Key::name));
    const Key& meant = *std::ranges::max_element(
        keys_, {}, [&](const Key& key) { return std::pair(key.name == near, key.section == section); });
    const std::string place = section.empty() ? "outside any section" : fmt::format("in [{}]", section);
    const std::string fix = meant.name == name.str()
                                ? fmt::format("Move it to [{}].", meant.section)
                                : fmt::format("Did you mean {} in [{}]?", meant.name, meant.section);
    throw UsageError(fmt::format("{}: unknown key {} {}. {}", origin(name), name.str(), place, fix));
  }

  static Words words_of(const Key& key, const toml::node& value, const std::string& origin) {
    if (key.shape == Key::Shape::Single) {
      if (const auto text = scalar_text(value)) return {*text};
      throw UsageError(fmt::format("{}: {} takes one value. Write it as text in quotes.", origin, key.name));
    }
    const auto* array = value.as_array();
    if (array != nullptr && (array->empty() || array->is_homogeneous(toml::node_type::string))) {
      Words words;
      for (const toml::node& element : *array) words.push_back(element.as_string()->get());
      return words;
    }
    // One word can only mean a list of one. Several might be one element or many.
    const auto* text = value.as_string();
    if (text != nullptr && text->get().find_first_of(", ") == std::string::npos) return {text->get()};
    throw UsageError(fmt::format(R"({0}: {1} takes a list of texts. Write it like {1} = ["one", "two"].)",
                                 origin, key.name));
  }

  Settings& settings_;
  const ConfigFile& file_;
  std::vector<Key> keys_ = all_keys();
};

}  // namespace

void check_size(const std::string& name, std::uintmax_t bytes) {
  constexpr std::uintmax_t most_kib = 64;
  if (bytes > most_kib << 10) {
    throw UsageError(
        fmt::format("{} is larger than {} KiB. Check that it is the right file.", name, most_kib));
  }
}

void apply_file(Settings& settings, const ConfigFile& file, const Words& sections) {
  const toml::table table = parse(file);
  FileReader reader(settings, file);
  for (const auto& [name, node] : table) {
    if (sections.empty() || std::ranges::count(sections, name.str()) > 0) reader.read_section(name, node);
  }
}

}  // namespace joulegate::config
