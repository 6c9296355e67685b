#include "git/borrower.hpp"

#include <map>

namespace joulegate::git {
namespace {

std::string packed_references(git_repository* repository) {
  std::map<std::string, std::string> targets;
  const auto note = [](git_reference* reference, void* found) {
    if (const git_oid* target = git_reference_target(reference))
      (*static_cast<decltype(targets)*>(found))[git_reference_name(reference)] = to_text(*target);
    git_reference_free(reference);
    return 0;
  };
  check(git_reference_foreach(repository, note, &targets), "list the branches and tags");
  std::string lines;
  for (const auto& [name, target] : targets) lines.append(target).append(" ").append(name).append("\n");
  return lines;
}

}  // namespace

void write_borrower(git_repository* lender, const std::string& commit, const fs::path& folder) {
  const fs::path original = git_repository_commondir(lender);
  const fs::path own = folder / ".git";
  fs::create_directories(own / "refs");
  write_file(own / "HEAD", commit + "\n");
  write_file(own / "config", "[core]\n\trepositoryformatversion = 0\n\tbare = false\n");
  write_file(own / "objects/info/alternates", (original / "objects").string() + "\n");
  write_file(own / "packed-refs", packed_references(lender));
  if (fs::exists(original / "shallow")) fs::copy_file(original / "shallow", own / "shallow");

  IndexHandle index;
  check(git_index_open(index.out(), (own / "index").c_str()), "make an index for the build");
  check(git_index_read_tree(index, tree_of(lender, to_id(commit))), "make an index for the build");
  check(git_index_write(index), "make an index for the build");
}

}  // namespace joulegate::git
