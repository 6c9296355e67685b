#include "suites/house_style.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/junit/suite_file.hpp"
#include "javasource/tokens.hpp"
#include "model/generation.hpp"
#include "project/formatter.hpp"
#include "support/copy_variables.hpp"
#include "support/error.hpp"
#include "support/shell.hpp"
#include "support/text.hpp"

namespace joulegate::suites {
namespace {

constexpr std::size_t longest_header = 64 << 10;
constexpr std::chrono::minutes format_timeout{10};

// What the formatter left unreadable is not taken.
void take_formatted(std::string& suite, const std::string& formatted) try {
  suite = generator::with_renewed_checksums(formatted, suite);
} catch (const JobError&) {
  return;
}

}  // namespace

std::string read_header(const config::GenerationTable& settings, const fs::path& project_directory) {
  if (settings.header_file.value.empty()) return "";
  const fs::path root = fs::weakly_canonical(project_directory);
  const fs::path file = fs::weakly_canonical(root / settings.header_file.value);
  // A pull request may set the key, and the text ends up in a patch that others can read.
  if (*file.lexically_relative(root).begin() == ".." || !fs::is_regular_file(file) ||
      fs::file_size(file) > longest_header) {
    throw UsageError(
        fmt::format("header_file: {} is not a file of at most 64 KiB inside the project. Name one that is.",
                    settings.header_file.value));
  }
  const std::string text = replace_all(
      replace_all(trim(replace_all(read_file(file), "\xEF\xBB\xBF", "")), "\r\n", "\n"), "\r", "\n");
  const auto is_comment = [](const javasource::Token& token) {
    return token.kind == javasource::Token::Kind::Comment &&
           (token.text.starts_with("//") || token.text.ends_with("*/"));
  };
  if (text.find("\\u") == std::string::npos && std::ranges::all_of(javasource::tokenize(text), is_comment))
    return text + "\n";
  const std::string lines =
      replace_all(replace_all(replace_all(text, "*/", "* /"), "\\u", "\\ u"), "\n", "\n * ");
  return "/*\n * " + replace_all(lines, " * \n", " *\n") + "\n */\n";
}

std::optional<std::string> format_edits(std::vector<FileEdit>& edits, const std::string& command,
                                        const Project& head, const project::BuildRequest& build) {
  std::vector<const Module*> formatted_by_build;
  for (const Module& module : head.modules) {
    const auto is_its = [&](const FileEdit& edit) {
      return edit.new_content && is_inside(head.source_root / edit.path, module.directory);
    };
    if (!module.format_goal.empty() && std::ranges::any_of(edits, is_its))
      formatted_by_build.push_back(&module);
  }
  if (command.empty() && formatted_by_build.empty()) return std::nullopt;

  std::vector<std::pair<FileEdit*, std::optional<std::string>>> placed;  // with what the copy had
  for (FileEdit& edit : edits) {
    if (!edit.new_content) continue;
    placed.emplace_back(&edit, read_if_present(head.build_root / edit.path));
    write_file(head.build_root / edit.path, *edit.new_content);
  }
  if (placed.empty()) return std::nullopt;
  const ProcessResult result =
      command.empty()
          ? project::run_formatters(head, formatted_by_build, build)
          : run_shell(command, rebased(head.directory, head.source_root, head.build_root), build.jdk.home,
                      format_timeout, variables_for_copy(head.source_root, head.build_root));
  for (const auto& [edit, former] : placed) {
    const fs::path file = head.build_root / edit->path;
    const std::optional<std::string> formatted = read_if_present(file);
    if (result.succeeded() && formatted && is_generated_suite(*formatted))
      take_formatted(*edit->new_content, *formatted);
    if (former) write_file(file, *former);
    if (!former) fs::remove(file);
  }
  if (result.succeeded()) return std::nullopt;
  return fmt::format("{} failed with exit code {}, so the suites are not formatted.\n{}",
                     command.empty() ? "The build's formatter" : "format_command", result.exit_code,
                     last_output(result));
}

}  // namespace joulegate::suites
