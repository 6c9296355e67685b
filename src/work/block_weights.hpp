// What each basic block adds to a counter, so that every path through a method adds its length.
#pragma once

#include "bytecode/control_flow.hpp"

namespace joulegate::work {

// Many are 0, and some negative: a block pays ahead for its likelier successor, and the other one takes that
// back. So a loop's round mostly needs one addition. After an exception, what was paid ahead stays counted.
std::vector<int> block_weights(const bytecode::Code& code, const bytecode::ControlFlow& flow);

}  // namespace joulegate::work
