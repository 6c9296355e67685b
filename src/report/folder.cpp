#include "report/folder.hpp"

#include "report/gitlab_files.hpp"
#include "report/html/page.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"

namespace joulegate::report {

void write_folder(const Report& report, const fs::path& folder) {
  hide_from_git(folder);
  if (report.job == Job::Check || report.job == Job::Regenerate || report.job == Job::Merge)
    write_file(folder / patch_file, report.patch.text);
  if (report.job == Job::Check) {
    write_file(folder / junit_file, to_junit(report));
    write_file(folder / cobertura_file, to_cobertura(report));
    write_file(folder / metrics_file, to_open_metrics(report));
  }
  write_file(folder / html_file, to_html(report));
  write_file(folder / markdown_file, to_markdown(report));
  write_file(folder / json_file, to_json(report));  // last: whoever sees its verdict finds the others ready
}

void hide_from_git(const fs::path& path) {
  fs::path folder;
  for (const fs::path& part : path.lexically_normal()) {
    folder /= part;
    std::error_code reported_by_write;
    if (part == ".joulegate" && !fs::exists(folder / ".gitignore", reported_by_write)) {
      write_file(folder / ".gitignore", "*\n");
    }
  }
}

}  // namespace joulegate::report
