#include "suites/edits.hpp"

#include "git/patch.hpp"
#include "report/folder.hpp"
#include "support/text.hpp"

namespace joulegate::suites {

report::Patch make_patch(const std::vector<FileEdit>& edits, const fs::path& root,
                         const fs::path& report_folder) {
  const fs::path file = fs::weakly_canonical(fs::absolute(report_folder / report::patch_file));
  const fs::path from_root = file.lexically_relative(root);
  return {git::make_patch(edits), static_cast<int>(edits.size()),
          "git apply " + shell_word((*from_root.begin() == ".." ? file : from_root).string())};
}

void apply_edits(const std::vector<FileEdit>& edits, const fs::path& root, report::Report& report) {
  for (const FileEdit& edit : edits) {
    const std::optional<std::string> present = read_if_present(root / edit.path);
    if (present == edit.new_content) continue;
    if (present != edit.old_content) {
      report.warnings.push_back(edit.path.string() +
                                " changed while joulegate ran, and was left alone. Run it again.");
    } else if (edit.new_content) {
      write_file(root / edit.path, *edit.new_content);
    } else {
      fs::remove(root / edit.path);
      report.notes.push_back(edit.path.string() + " was removed, as it has nothing left to test.");
    }
  }
}

}  // namespace joulegate::suites
