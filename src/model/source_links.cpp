#include "model/source_links.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace joulegate {

std::string SourceLinks::to(const std::string& file, int first, int last) const {
  if (root.empty() || std::ranges::count(split(file, '/'), "..") > 0) return "";
  return fmt::format("{}/{}#L{}{}", root, percent_encoded(file), first,
                     last > first ? range_mark + std::to_string(last) : "");
}

}  // namespace joulegate
