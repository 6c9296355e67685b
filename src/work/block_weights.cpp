#include "work/block_weights.hpp"

#include <algorithm>

namespace joulegate::work {

std::vector<int> block_weights(const bytecode::Code& code, const bytecode::ControlFlow& flow) {
  const std::vector<bytecode::Block>& blocks = flow.blocks;
  std::vector<int> weights;
  weights.reserve(blocks.size());
  std::vector<int> ways_in(blocks.size());
  ways_in.front() = 1;
  for (const bytecode::Handler& handler : code.handlers) ++ways_in[flow.block_of[handler.target]];
  for (const bytecode::Block& block : blocks) {
    weights.push_back(block.last - block.first + 1);
    for (const int next : block.successors) ++ways_in[next];
  }
  for (int index = static_cast<int>(blocks.size()) - 1; index >= 0; --index) {
    const std::vector<int>& successors = blocks[index].successors;
    const bool owns_them =
        std::ranges::all_of(successors, [&](int next) { return next > index && ways_in[next] == 1; });
    if (successors.empty() || !owns_them || code.instructions[blocks[index].last].op == bytecode::Op::Jsr)
      continue;
    // Compilers put a loop's body, and its way on, before what leaves the method.
    const int likely = std::ranges::min(
        successors, {}, [&](int next) { return std::pair(blocks[next].successors.empty(), next); });
    const int ahead = weights[likely];
    weights[index] += ahead;
    for (const int next : successors) weights[next] -= ahead;
  }
  return weights;
}

}  // namespace joulegate::work
