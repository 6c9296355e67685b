// What std::vector lacks before C++23.
#pragma once

#include <vector>

namespace joulegate {

template <typename Item>
void append(std::vector<Item>& all, const std::vector<Item>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

}  // namespace joulegate
