// Gives a test what its last run lacked: an answer from a mock, or a property of an object.
#pragma once

#include "generator/search/builder.hpp"

namespace joulegate::generator {

// `run` is the runner's last, and of this test. False if the test is left as it is, which is a matter of
// chance where the run ended well.
bool complete(Test& test, const Run& run, Runner& runner, Builder& builder, Random& random);

}  // namespace joulegate::generator
