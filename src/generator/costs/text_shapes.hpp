// Texts of everyday kinds that can be made long.
#pragma once

#include "generator/costs/pattern.hpp"

namespace joulegate::generator {

struct TextShape {
  Items text;
  Growth growth;
};

// The first two are prose, and unlike each other.
std::vector<TextShape> text_shapes();

}  // namespace joulegate::generator
