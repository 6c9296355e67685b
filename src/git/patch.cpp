#include "git/patch.hpp"

#include <algorithm>

#include "git/local.hpp"
#include "support/text.hpp"

namespace joulegate::git {
namespace {

// Settings could change line ends, or the form of a patch.
std::string ask_plain_git(const fs::path& folder, std::vector<std::string> arguments) {
  return ask(folder, "make a patch",
             {.arguments = std::move(arguments),
              .variables = {{"GIT_CONFIG_GLOBAL", "/dev/null"},
                            {"GIT_CONFIG_NOSYSTEM", "1"},
                            {"GIT_CONFIG_COUNT", "0"},
                            {"GIT_CONFIG_PARAMETERS", ""},
                            {"GIT_ATTR_NOSYSTEM", "1"},
                            {"GIT_DEFAULT_HASH", "sha1"},
                            {"XDG_CONFIG_HOME", "/dev/null"}}});
}

std::string patch_of(const std::vector<FileEdit>& edits, const std::string& context_option) {
  const TempDir scratch;
  const fs::path& folder = scratch.path();
  ask_plain_git(folder, {"init", "--quiet", "--template="});
  for (const FileEdit& edit : edits) {
    if (edit.old_content) write_file(folder / edit.path, *edit.old_content);
  }
  ask_plain_git(folder, {"--work-tree=.", "add", "--all", "--force"});
  for (const FileEdit& edit : edits) {
    fs::remove(folder / edit.path);
    if (edit.new_content) write_file(folder / edit.path, *edit.new_content);
  }
  ask_plain_git(folder, {"--work-tree=.", "add", "--intent-to-add", "--ignore-removal", "--force", "."});
  return ask_plain_git(folder,
                       {"--work-tree=.", "diff", "--text", "--no-renames", "--no-ext-diff", context_option});
}

}  // namespace

std::string make_patch(const std::vector<FileEdit>& edits) {
  const auto changes = [](const FileEdit& edit) { return edit.old_content != edit.new_content; };
  return std::ranges::any_of(edits, changes) ? patch_of(edits, "--unified=3") : "";
}

std::vector<std::vector<int>> changed_lines(const std::vector<FileEdit>& edits) {
  std::vector<FileEdit> numbered;
  numbered.reserve(edits.size());
  // A checkout may have other line ends than the repository.
  const auto plain = [](const std::optional<std::string>& text) {
    return replace_all(text.value_or(""), "\r\n", "\n");
  };
  for (const FileEdit& edit : edits)
    numbered.push_back({std::to_string(numbered.size()), plain(edit.old_content), plain(edit.new_content)});
  std::vector<std::vector<int>> lines(edits.size());
  std::size_t file = 0;
  for (const std::string& line : split(edits.empty() ? "" : patch_of(numbered, "--unified=0"), '\n')) {
    if (constexpr std::string_view header = "diff --git a/"; line.starts_with(header))
      file = std::stoul(line.substr(header.size()));
    if (!line.starts_with("@@ ")) continue;
    // "@@ -3,2 +4,5 @@", where a count of 1 is left out.
    const std::vector<std::string> range = split(split(line, ' ').at(2), ',');
    const int first = std::stoi(range[0]);
    const int count = range.size() > 1 ? std::stoi(range[1]) : 1;
    for (int number = first; number < first + count; ++number) lines.at(file).push_back(number);
  }
  return lines;
}

}  // namespace joulegate::git
