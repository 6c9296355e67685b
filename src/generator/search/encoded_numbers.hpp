// Finds a number that the code has read from several bytes or characters of its input, and puts another
// there.
#pragma once

#include "generator/random.hpp"
#include "generator/testcase/test.hpp"

namespace joulegate::generator {

// In bytes it may have two, four or eight of them in either order. In bytes and in text it may be decimal or
// hexadecimal digits. Returns false if `from` is nowhere in a form that can hold `to`.
bool replace_encoded_number(Test& test, std::int64_t from, std::int64_t to, Random& random);

}  // namespace joulegate::generator
