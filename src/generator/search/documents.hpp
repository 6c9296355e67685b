// Makes JSON, XML and lines of fields from the keys, tags and separators that the code asks for.
#pragma once

#include <functional>

#include "generator/goals/constants.hpp"
#include "generator/random.hpp"

namespace joulegate::generator {

struct Fillers {
  std::function<std::u16string()> text;
  std::function<std::int64_t()> number;
};

// Empty if the code reads no such format.
std::u16string make_document(const Constants& constants, const Fillers& fillers, Random& random);

}  // namespace joulegate::generator
