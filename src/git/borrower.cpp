#include "git/borrower.hpp"

#include "git/local.hpp"

namespace joulegate::git {

void write_borrower(const fs::path& lender, const fs::path& original, const std::string& commit,
                    const fs::path& folder) {
  constexpr std::size_t sha256_length = 64;
  const fs::path own = folder / ".git";
  fs::create_directories(own / "refs");
  write_file(own / "HEAD", commit + "\n");
  write_file(own / "config",
             commit.size() == sha256_length
                 ? "[core]\n\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n"
                 : "[core]\n\trepositoryformatversion = 0\n\tbare = false\n");
  write_file(own / "objects/info/alternates", (original / "objects").string() + "\n");
  write_file(own / "packed-refs", ask(lender, "list the branches and tags",
                                      {{"for-each-ref", "--format=%(objectname) %(refname)"}}));
  if (fs::exists(original / "shallow")) write_file(own / "shallow", read_file(original / "shallow"));
  // In the oldest format, which every build plugin reads.
  ask(folder, "make an index for the build",
      {{"-c", "index.version=2", "-c", "index.skipHash=false", "read-tree", commit}});
}

}  // namespace joulegate::git
