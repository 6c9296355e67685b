#include "work/block_weights.hpp"

#include <gmock/gmock.h>

#include <random>

namespace joulegate::work {
namespace {

using bytecode::Op;

bytecode::Code random_code(std::mt19937& random) {
  const int size = 2 + static_cast<int>(random() % 30);
  bytecode::Code code;
  for (int index = 0; index + 1 < size; ++index) {
    constexpr std::array ops = {Op::Nop, Op::Nop, Op::Nop, Op::Ifeq, Op::Ifeq, Op::Goto, Op::Return};
    const Op op = ops.at(random() % ops.size());
    const bool jumps = op == Op::Ifeq || op == Op::Goto;
    code.instructions.push_back({.op = op, .target = jumps ? static_cast<int>(random() % size) : -1});
  }
  code.instructions.push_back({Op::Return});
  return code;
}

TEST(BlockWeights, EveryPathToAReturnAddsItsLength) {
  std::mt19937 random(1);
  int paths = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const bytecode::Code code = random_code(random);
    const bytecode::ControlFlow flow = bytecode::find_blocks(code);
    const std::vector<int> weights = block_weights(code, flow);
    int length = 0;
    int counted = 0;
    for (int at = 0; length < 500;) {
      const bytecode::Block& block = flow.blocks[at];
      length += block.last - block.first + 1;
      counted += weights[at];
      if (block.successors.empty()) {
        ASSERT_EQ(counted, length) << "trial " << trial;
        ++paths;
        break;
      }
      at = block.successors[random() % block.successors.size()];
    }
  }
  EXPECT_GT(paths, 1000);
}

TEST(BlockWeights, ARoundOfASearchAddsOnce) {
  // while (more) { if (found) return; next; } return;
  const bytecode::Code code{.instructions = {{Op::Nop},
                                             {.op = Op::Ifeq, .target = 6},
                                             {.op = Op::Ifeq, .target = 4},
                                             {Op::Return},
                                             {Op::Nop},
                                             {.op = Op::Goto, .target = 1},
                                             {Op::Return}}};
  EXPECT_THAT(block_weights(code, bytecode::find_blocks(code)), ::testing::ElementsAre(1, 4, 0, -1, 0, -2));
}

}  // namespace
}  // namespace joulegate::work
