#include "git/checkout.hpp"

#include "git/local.hpp"
#include "support/text.hpp"

namespace joulegate::git {
namespace {

// The name that Git LFS stores a file under, if this is a pointer to one.
std::optional<fs::path> large_file_name(const fs::path& file) {
  constexpr std::string_view key = "\noid sha256:";
  constexpr std::size_t digest_length = 64, longest_pointer = 1024;
  if (!fs::is_regular_file(fs::symlink_status(file)) || fs::file_size(file) > longest_pointer)
    return std::nullopt;
  const std::string pointer = read_file(file);
  const std::size_t found = pointer.find(key);
  if (!pointer.starts_with("version https://git-lfs.") || found == std::string::npos) return std::nullopt;
  const std::string digest = pointer.substr(found + key.size(), digest_length);
  if (digest.size() != digest_length || !is_commit_id(digest)) return std::nullopt;
  return fs::path(digest.substr(0, 2)) / digest.substr(2, 2) / digest;
}

// One that is not checked out, or lacks the commit, stays an empty folder.
void write_submodule(const fs::path& root, const std::string& commit, const fs::path& folder) {
  if (fs::is_directory(folder) && fs::exists(root / ".git") && try_ask(root, {{"cat-file", "-e", commit}}))
    write_files(root, commit, folder);
}

}  // namespace

void write_files(const fs::path& root, const std::string& commit, const fs::path& folder) {
  fs::create_directories(folder);
  const TempDir scratch;
  const Environment variables = {{"GIT_INDEX_FILE", scratch.path() / "index"}};
  const std::string action = "write the files of " + commit + " to " + folder.string();
  // Git LFS would download what the checkout has chosen not to, so only what was fetched is filled in.
  ask(root, action,
      {.arguments = {"--work-tree=" + fs::absolute(folder).string(), "-c", "filter.lfs.process=", "-c",
                     "filter.lfs.smudge=", "-c", "filter.lfs.required=false", "read-tree", "--reset", "-u",
                     "--no-recurse-submodules", commit},
       .variables = variables});
  const fs::path large_files =
      root / first_line(ask(root, action, {{"rev-parse", "--git-common-dir"}})) / "lfs/objects";
  const bool has_large_files = fs::exists(large_files);

  // Each is "MODE ID STAGE<tab>PATH".
  for (const std::string& entry :
       split(ask(root, action, {.arguments = {"ls-files", "-z", "--stage"}, .variables = variables}), '\0')) {
    const fs::path path = entry.substr(entry.find('\t') + 1);
    if (entry.starts_with("160000 ")) {
      write_submodule(root / path, split(entry, ' ').at(1), folder / path);
    } else if (const auto name = has_large_files ? large_file_name(folder / path) : std::nullopt;
               name && fs::is_regular_file(large_files / *name)) {
      const fs::perms permissions = fs::status(folder / path).permissions();
      fs::copy_file(large_files / *name, folder / path, fs::copy_options::overwrite_existing);
      fs::permissions(folder / path, permissions);
    }
  }
}

}  // namespace joulegate::git
