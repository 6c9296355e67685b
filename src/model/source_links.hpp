// Addresses of lines of head's sources on the CI service.
#pragma once

#include <string>

namespace joulegate {

struct SourceLinks {
  std::string root;        // the address of the commit's top folder; empty outside a CI job
  std::string range_mark;  // between two line numbers

  // Empty without a root, and for a path that would lead out of it.
  std::string to(const std::string& file, int first, int last) const;
};

}  // namespace joulegate
