// The classes of libraries with counters, remembered by their content from one JVM, and one job, to the next.
#pragma once

#include <unordered_map>

#include "support/files.hpp"

namespace joulegate::work {

class LibraryClasses {
 public:
  // With what save() left in `file`, which may be empty for none.
  explicit LibraryClasses(fs::path file);

  // Empty if the class stays as it is.
  const std::string& with_counters(std::string_view original);

  // Only if that spares a later job much.
  void save();

 private:
  fs::path file_;
  std::unordered_map<std::uint64_t, std::string> by_hash_;
  std::size_t saved_ = 0;
};

}  // namespace joulegate::work
