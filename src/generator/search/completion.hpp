// Gives a test what its last run lacked: an answer from a mock, or a property of an object.
#pragma once

#include "generator/search/builder.hpp"

namespace joulegate::generator {

// `run` is the runner's last, and of this test. False if the test is left as it is, which is a matter of
// chance where the run ended well.
bool complete(Test& test, const Run& run, Runner& runner, Builder& builder, Random& random);

// The stubs that could answer the call. Null if the test has no such mock before that statement.
const Stubs* stubs_for(const UnstubbedCall& call, const Test& test, Catalog& catalog);
// The position of the mock that got such a call. One of the fixture's is named at the cursor if need be.
int add_mock_of(const UnstubbedCall& call, Cursor& cursor, const Operations& operations);

}  // namespace joulegate::generator
