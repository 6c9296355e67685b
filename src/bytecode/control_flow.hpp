// A method's basic blocks, and which branch decides whether each of them runs.
#pragma once

#include <vector>

#include "bytecode/code.hpp"

namespace joulegate::bytecode {

struct Edge {
  int from = 0;  // blocks
  int to = 0;

  auto operator<=>(const Edge&) const = default;
};

struct Block {
  int first = 0;  // instructions, inclusive
  int last = 0;
  std::vector<int> successors;    // without exception handlers
  std::vector<Edge> controllers;  // the edges that it is control-dependent on
};

struct ControlFlow {
  std::vector<Block> blocks;
  std::vector<int> block_of;  // by instruction
};

// Without the `controllers`.
ControlFlow find_blocks(const Code& code);
ControlFlow control_flow(const Code& code);

// The toString or hashCode that a record gets if it declares none. Java leaves their results open.
bool is_records_text_or_hash(const ClassFile& file, const Member& method);

// Bridges, accessors, and the like. The body of a lambda is not among them.
bool is_compiler_made(const ClassFile& file, const Member& method);

}  // namespace joulegate::bytecode
