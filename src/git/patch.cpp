#include "git/patch.hpp"

#include "git/handles.hpp"
#include "support/text.hpp"

namespace joulegate::git {
namespace {

void compare(const FileEdit& edit, PatchHandle& patch) {
  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = GIT_DIFF_FORCE_TEXT;
  // To libgit2 a null buffer is a missing file.
  const auto data = [](const std::optional<std::string>& content) {
    return content ? content->data() : nullptr;
  };
  const auto size = [](const std::optional<std::string>& content) { return content ? content->size() : 0; };
  const fs::path path = edit.path.lexically_normal();
  check(git_patch_from_buffers(patch.out(), data(edit.old_content), size(edit.old_content), path.c_str(),
                               data(edit.new_content), size(edit.new_content), path.c_str(), &options),
        "make a patch for " + path.string());
}

std::string patch_of(const FileEdit& edit) {
  PatchHandle patch;
  compare(edit, patch);
  git_buf text{};
  check(git_patch_to_buf(&text, patch), "make a patch for " + edit.path.string());
  return consume(text);
}

}  // namespace

std::string make_patch(const std::vector<FileEdit>& edits) {
  const Library library;
  std::string patch;
  for (const FileEdit& edit : edits) {
    if (edit.old_content != edit.new_content) patch += patch_of(edit);
  }
  return patch;
}

std::vector<int> changed_lines(const FileEdit& edit) {
  const Library library;
  // A checkout may have other line ends than the repository.
  FileEdit plain = edit;
  for (auto* content : {&plain.old_content, &plain.new_content}) {
    if (*content) *content = replace_all(**content, "\r\n", "\n");
  }
  PatchHandle patch;
  compare(plain, patch);
  std::vector<int> lines;
  for (std::size_t hunk = 0; hunk < git_patch_num_hunks(patch); ++hunk) {
    for (int i = 0; i < git_patch_num_lines_in_hunk(patch, hunk); ++i) {
      const git_diff_line* line = nullptr;
      check(git_patch_get_line_in_hunk(&line, patch, hunk, i), "compare " + edit.path.string());
      if (line->origin == GIT_DIFF_LINE_ADDITION) lines.push_back(line->new_lineno);
    }
  }
  return lines;
}

}  // namespace joulegate::git
