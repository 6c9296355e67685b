#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/folder_walk.hpp"

namespace joulegate {
namespace {

[[noreturn]] void fail(std::string_view action, const fs::path& path, int error_number) {
  throw JobError(fmt::format("cannot {} {}: {}. Check the path, its permissions and the free space.", action,
                             path.string(), std::strerror(error_number)));
}

}  // namespace

std::string read_file(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) fail("read", path, errno);
  std::string content;
  std::array<char, 65536> buffer;
  while (const ssize_t count = ::read(file.get(), buffer.data(), buffer.size())) {
    if (count < 0 && errno != EINTR) fail("read", path, errno);
    if (count > 0) content.append(buffer.data(), count);
  }
  return content;
}

std::optional<std::string> read_if_present(const fs::path& file) {
  std::error_code missing;
  if (!fs::exists(file, missing)) return std::nullopt;
  return read_file(file);
}

void write_file(const fs::path& path, std::string_view content) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) fail("create", path.parent_path(), error.value());

  const fs::path draft = path.parent_path() / fmt::format(".joulegate-{}.tmp", ::gettid());
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!file.is_open()) fail("write", path, errno);
  if (struct stat old{}; ::stat(path.c_str(), &old) == 0) ::fchmod(file.get(), old.st_mode);
  if (!file.write_all(content) || ::rename(draft.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    ::unlink(draft.c_str());
    fail("write", path, cause);
  }
}

std::vector<fs::path> list_files(const fs::path& root, std::string_view suffix) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const auto& entry :
       fs::recursive_directory_iterator(root, fs::directory_options::skip_permission_denied, missing)) {
    if (entry.path().native().ends_with(suffix) && entry.is_regular_file(missing)) files.push_back(entry);
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> expand_class_path(const fs::path& entry) {
  std::error_code missing;
  if (entry.filename() != "*")
    return fs::exists(entry, missing) ? std::vector{entry} : std::vector<fs::path>{};
  std::vector<fs::path> jars;
  for (const fs::path& file : fs::directory_iterator(entry.parent_path(), missing)) {
    if (file.extension() == ".jar" || file.extension() == ".JAR") jars.push_back(file);
  }
  std::ranges::sort(jars);
  return jars;
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !way.empty() && *way.begin() != "..";
}

fs::path rebased(const fs::path& path, const fs::path& old_root, const fs::path& new_root) {
  if (!is_inside(path, old_root)) return path;
  const fs::path way = path.lexically_relative(old_root);
  return way == "." ? new_root : new_root / way;
}

TempDir::TempDir(const fs::path& parent) {
  std::error_code reported_by_mkdtemp;
  fs::create_directories(parent, reported_by_mkdtemp);
  std::string name = fs::absolute(parent / "joulegate-XXXXXX");
  if (::mkdtemp(name.data()) == nullptr) fail("create a folder in", parent, errno);
  path_ = name;
}

TempDir::~TempDir() { try_to_remove_tree(path_); }

}  // namespace joulegate
