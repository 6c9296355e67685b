// Whole-file reads, atomic writes and temporary folders.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace joulegate {

namespace fs = std::filesystem;

// Throws JobError if the file cannot be read.
std::string read_file(const fs::path& path);
std::optional<std::string> read_if_present(const fs::path& file);

// Creates missing folders. A reader sees the old content or the new, never a part.
void write_file(const fs::path& path, std::string_view content);

// The regular files below `root` whose names end in `suffix`, sorted. A missing folder has none.
std::vector<fs::path> list_files(const fs::path& root, std::string_view suffix = "");

// An entry of a class path, where "lib/*" stands for the jars in lib. Only what exists, sorted.
std::vector<fs::path> expand_class_path(const fs::path& entry);

// Whether `path` is `folder` or lies below it. Only the names are compared: links are not followed.
bool is_inside(const fs::path& path, const fs::path& folder);

// The same place below `new_root` as `path` has below `old_root`. A path elsewhere stays as it is.
fs::path rebased(const fs::path& path, const fs::path& old_root, const fs::path& new_root);

// A new private folder that is removed with this object.
class TempDir {
 public:
  explicit TempDir(const fs::path& parent = fs::temp_directory_path());
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace joulegate
