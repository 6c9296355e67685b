// A throwaway repository, made with the real git program.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace joulegate::testing {

using Files = std::map<std::string, std::string>;

// Starts empty, on the branch "main", in a folder whose name has a space.
class GitCheckout {
 public:
  explicit GitCheckout(const std::vector<std::string>& init_options = {});
  // One commit of `ref` and no branch, as a CI service checks it out. `options` are for `git fetch`.
  GitCheckout(const GitCheckout& origin, const std::string& ref,
              const std::vector<std::string>& options = {});

  const fs::path& root() const { return root_; }
  // A folder beside the checkout.
  fs::path outside(const std::string& name) const { return root_.parent_path() / name; }

  // Returns git's output without its last line end. Throws if git fails.
  std::string git(const std::vector<std::string>& arguments) const;
  void write(const Files& files) const;
  // Writes the files, commits everything, and returns the commit's id.
  std::string commit(const Files& files = {}) const;

 private:
  TempDir folder_;
  fs::path root_;
};

// Every regular file below `folder`, by relative path.
Files read_files(const fs::path& folder);

}  // namespace joulegate::testing
