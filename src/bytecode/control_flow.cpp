#include "bytecode/control_flow.hpp"

#include <algorithm>
#include <utility>

namespace joulegate::bytecode {

ControlFlow find_blocks(const Code& code) {
  const int count = static_cast<int>(code.instructions.size());
  std::vector<bool> starts(count + 1);
  starts[0] = true;
  for (const Handler& handler : code.handlers) starts[handler.target] = true;
  for (int i = 0; i < count; ++i) {
    const Instruction& instruction = code.instructions[i];
    for (const int target : instruction.targets()) starts[target] = true;
    if (instruction.target >= 0 || !instruction.falls_through()) starts[i + 1] = true;
  }

  ControlFlow flow;
  for (int i = 0; i < count; ++i) {
    if (starts[i]) flow.blocks.push_back({.first = i});
    flow.blocks.back().last = i;
    flow.block_of.push_back(static_cast<int>(flow.blocks.size()) - 1);
  }
  for (Block& block : flow.blocks) {
    const Instruction& last = code.instructions[block.last];
    for (const int target : last.targets()) block.successors.push_back(flow.block_of[target]);
    if (last.falls_through() && block.last + 1 < count && last.target != block.last + 1) {
      block.successors.push_back(flow.block_of[block.last + 1]);
    }
  }
  return flow;
}

namespace {

// The nearest block that every path from each block passes; the method's exit is blocks.size().
// This is the iterative algorithm of Cooper, Harvey and Kennedy on the reversed graph.
std::vector<int> post_dominators(const std::vector<Block>& blocks) {
  const int exit = static_cast<int>(blocks.size());
  std::vector<std::vector<int>> predecessors(exit + 1);
  std::vector<std::vector<int>> successors(exit);
  for (int b = 0; b < exit; ++b) {
    successors[b] = blocks[b].successors.empty() ? std::vector{exit} : blocks[b].successors;
    for (const int next : successors[b]) predecessors[next].push_back(b);
  }

  std::vector<int> post_order;
  std::vector<bool> seen(exit + 1);
  const auto walk_back_from = [&](int root) {
    std::vector<std::pair<int, std::size_t>> stack{{root, 0}};
    seen[root] = true;
    while (!stack.empty()) {
      auto& [node, next] = stack.back();
      if (next == predecessors[node].size()) {
        if (node != exit) post_order.push_back(node);
        stack.pop_back();
      } else if (const int previous = predecessors[node][next++]; !seen[previous]) {
        seen[previous] = true;
        stack.emplace_back(previous, 0);
      }
    }
  };
  walk_back_from(exit);
  for (int b = exit - 1; b >= 0; --b) {
    if (seen[b]) continue;
    successors[b].push_back(exit);  // an endless loop
    walk_back_from(b);
  }
  std::vector<int> rank(exit + 1, exit);
  for (int i = 0; i < exit; ++i) rank[post_order[i]] = i;

  std::vector<int> dominator(exit + 1, -1);
  dominator[exit] = exit;
  for (bool changed = true; changed;) {
    changed = false;
    for (int i = exit - 1; i >= 0; --i) {
      int common = -1;
      for (int other : successors[post_order[i]]) {
        if (dominator[other] < 0) continue;
        while (common >= 0 && common != other) {
          int& lower = rank[common] < rank[other] ? common : other;
          lower = dominator[lower];
        }
        common = other;
      }
      changed |= std::exchange(dominator[post_order[i]], common) != common;
    }
  }
  return dominator;
}

}  // namespace

ControlFlow control_flow(const Code& code) {
  ControlFlow flow = find_blocks(code);
  const std::vector<int> dominator = post_dominators(flow.blocks);
  const int exit = static_cast<int>(flow.blocks.size());
  for (int from = 0; from < exit; ++from) {
    if (flow.blocks[from].successors.size() < 2) continue;
    for (const int to : flow.blocks[from].successors) {
      for (int b = to; b != dominator[from] && b != exit; b = dominator[b]) {
        flow.blocks[b].controllers.push_back({from, to});
      }
    }
  }
  return flow;
}

bool is_records_text_or_hash(const ClassFile& file, const Member& method) {
  if (file.super_name != "java/lang/Record" || (method.name != "toString" && method.name != "hashCode"))
    return false;
  const std::optional<Code> code = read_code(file, method);
  return code && code->instructions.size() == 3 && code->instructions[1].op == Op::Invokedynamic;
}

bool is_compiler_made(const ClassFile& file, const Member& method) {
  if (method.name.starts_with("lambda$")) return false;
  if (method.has(access::Synthetic | access::Bridge) || file.has(access::Synthetic)) return true;
  if (is_records_text_or_hash(file, method)) return true;
  return file.has(access::Enum) &&
         ((method.name == "values" && method.descriptor == "()[L" + file.name + ";") ||
          (method.name == "valueOf" && method.descriptor == "(Ljava/lang/String;)L" + file.name + ";"));
}

}  // namespace joulegate::bytecode
