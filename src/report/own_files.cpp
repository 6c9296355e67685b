#include "report/own_files.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/folder.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool has_members(const std::string& text, std::initializer_list<const char*> names) {
  const auto json = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  return std::ranges::all_of(names, [&](const char* name) { return json.contains(name); });
}

// A sign, and then the headline in bold.
bool is_own_markdown(std::string_view text) {
  const std::size_t start = text.find(' ');
  return start != std::string_view::npos && static_cast<unsigned char>(text[0]) >= 0x80 &&
         (text.substr(start).starts_with(" **joulegate: ") ||
          text.substr(start).starts_with(" **joulegate in "));
}

bool is_own_patch(const std::string& text, const fs::path& folder) {
  const auto is_of_another_file = [](const std::string& line) {
    return line.starts_with("diff ") && !has(line, std::string(suite_suffix) + ".java");
  };
  // A user can make a patch of generated suites too.
  return text.empty() || (text.starts_with("diff --git ") &&
                          (is_own_file(folder / json_file) || is_own_file(folder / html_file)) &&
                          std::ranges::none_of(split(text, '\n'), is_of_another_file));
}

// A copy under another name is the user's.
bool is_own_reproducer(const std::string& name, const std::string& text) {
  const std::size_t end = name.find_last_not_of("0123456789", name.rfind('.') - 1) + 1;
  return text.starts_with(reproducer_mark) && name.substr(0, end).ends_with("Call") && name[end] != '.';
}

bool is_own_metrics(const std::string& text) {
  return text.ends_with("# EOF\n") && std::ranges::all_of(split(text, '\n'), [](const std::string& line) {
           return line.starts_with("joulegate_") || line == "# EOF";
         });
}

}  // namespace

bool is_own_file(const fs::path& file) {
  if (std::error_code missing; !fs::is_regular_file(fs::symlink_status(file, missing))) return false;
  const std::string text = read_file(file);
  const std::string name = file.filename();
  if (name.ends_with(".java")) return is_own_reproducer(name, text);
  if (name == json_file) return has_members(text, {"format", "verdict", "reasons"});
  if (name == shard_file) return has_members(text, {"format", "shard", "shards", "split"});
  if (name == markdown_file) return is_own_markdown(text);
  if (name == html_file) return has(text, "\n<title>joulegate") && has(text, "\n<header class=");
  if (name == patch_file) return is_own_patch(text, file.parent_path());
  if (name == junit_file) return has(text, "<testsuites>\n  <testsuite name=\"joulegate\" ");
  if (name == cobertura_file) return has(text, "<packages>\n    <package name=\"changed\">");
  return name == metrics_file && is_own_metrics(text);
}

}  // namespace joulegate::report
