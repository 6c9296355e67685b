// What a sparse checkout leaves out.
#pragma once

#include <map>

#include "model/diff.hpp"

namespace joulegate::git {

class SparseCheckout {
 public:
  // Leaves out nothing.
  SparseCheckout() = default;
  explicit SparseCheckout(const fs::path& root);

  // A file that HEAD lacks goes with the nearest folder that HEAD has.
  bool leaves_out(const fs::path& path) const;
  // To the builds, a file that moves across the border comes or goes.
  Diff narrowed(Diff diff) const;

 private:
  std::map<fs::path, bool> is_left_out_;  // files, and folders with all that they hold
};

}  // namespace joulegate::git
