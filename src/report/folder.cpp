#include "report/folder.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "report/call_sections.hpp"
#include "report/gitlab_files.hpp"
#include "report/html/page.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"
#include "report/own_files.hpp"
#include "support/error.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

std::string masked_json(const Report& report) {
  auto json = nlohmann::ordered_json::parse(to_json(report));
  // Our own words, and what tells `comment` where to post.
  own_secrets().mask_json(
      json, {"verdict", "kind", "status", "outcome", "unit", "commit", "commits", "pull_request", "project"});
  return json.dump(2) + "\n";
}

// report.json is last: whoever sees its verdict finds the others ready.
std::vector<std::pair<std::string, std::string>> files_of(const Report& report) {
  std::vector<std::pair<std::string, std::string>> files;
  if (report.job == Job::Check || report.job == Job::Regenerate || report.job == Job::Merge)
    files.emplace_back(patch_file, report.patch.text);
  if (report.job == Job::Check) {
    files.emplace_back(junit_file, to_junit(report));
    files.emplace_back(cobertura_file, to_cobertura(report));
    files.emplace_back(metrics_file, to_open_metrics(report));
  }
  for (const CostlyCall* call : calls_in(report)) {
    if (call->source.starts_with(reproducer_mark) &&
        fs::path(call->reproducer()).filename() == call->reproducer())
      files.emplace_back(call->reproducer(), own_secrets().mask(call->source));
  }
  files.emplace_back(html_file, to_html(report));
  files.emplace_back(markdown_file, to_markdown(report));
  files.emplace_back(json_file, masked_json(report));
  return files;
}

// A link counts, wherever it leads.
bool is_taken(const fs::path& path) {
  std::error_code reported_by_write;
  return fs::exists(fs::symlink_status(path, reported_by_write));
}

void remove_old_reproducers(const fs::path& folder) {
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(folder, missing)) {
    if (file.extension() == ".java" && is_own_file(file)) fs::remove(file);
  }
}

}  // namespace

void write_folder(const Report& report, const fs::path& folder) {
  const auto files = files_of(report);
  std::vector<std::string> in_the_way;
  const auto look_at = [&](const std::string& name) {
    if (is_taken(folder / name) && !is_own_file(folder / name)) in_the_way.emplace_back(name);
  };
  for (const auto& [name, text] : files) look_at(name);
  if (report.job == Job::Regenerate) look_at(shard_file);

  if (in_the_way.empty()) {
    hide_from_git(folder);
    remove_old_reproducers(folder);
  }
  for (const auto& [name, text] : files) {
    if (in_the_way.empty() || is_own_file(folder / name)) write_file(folder / name, text);
  }
  if (in_the_way.empty()) return;
  throw UsageError(
      fmt::format("the report would replace {} in {}, which joulegate did not write. Name another "
                  "--report-dir, or move what is in the way.",
                  join(in_the_way, ", "), fs::absolute(folder).lexically_normal().string()));
}

void hide_from_git(const fs::path& path) {
  fs::path folder;
  for (const fs::path& part : path.lexically_normal()) {
    folder /= part;
    if (part == ".joulegate" && !is_taken(folder / ".gitignore")) write_file(folder / ".gitignore", "*\n");
  }
}

}  // namespace joulegate::report
