#include "compare/work_counts.hpp"

#include <algorithm>

#include "bytecode/class_path.hpp"
#include "bytecode/control_flow.hpp"
#include "compare/metered_jvm.hpp"
#include "support/vectors.hpp"

namespace joulegate::compare {
namespace {

using bytecode::Op;

constexpr std::size_t most_counters = 1 << 15;  // as in Work.java
constexpr int nobody = 0;

bool may_allocate(const bytecode::Instruction& instruction) {
  return instruction.is_between(Op::Invokevirtual, Op::Anewarray) || instruction.op == Op::Multianewarray;
}

bytecode::Attribute with_counters(bytecode::Code code, int method, bytecode::ConstantPool& pool) {
  const auto call = [&](std::vector<bytecode::Instruction>& place, const char* name,
                        std::initializer_list<int> arguments) {
    for (const int argument : arguments) place.push_back(bytecode::push_int(argument, pool));
    const std::string descriptor = "(" + std::string(arguments.size(), 'I') + ")V";
    place.push_back({Op::Invokestatic,
                     pool.add_member(bytecode::Tag::Method, {"joulegate/runner/Work", name, descriptor})});
  };
  std::vector<bytecode::Patch> patches(code.instructions.size());
  for (const bytecode::Block& block : bytecode::find_blocks(code).blocks)
    call(patches[block.first].before, "count", {method, block.last - block.first + 1});
  // Asking the JVM for a thread's bytes is dear, so a method that cannot allocate is spared it.
  const bool allocates = std::ranges::any_of(code.instructions, may_allocate);
  for (std::size_t i = 0; allocates && i < patches.size(); ++i) {
    const bytecode::Instruction& instruction = code.instructions[i];
    if (may_allocate(instruction)) call(patches[i].before, "charge", {method});
    if (instruction.is_return() || instruction.op == Op::Athrow) call(patches[i].before, "charge", {nobody});
  }
  code.max_stack += 2;
  return bytecode::write_code(code, pool, patches);
}

// Adds the names of its methods, in the order of their numbers.
void write_counting_class(const bytecode::ClassFile& original, const fs::path& folder,
                          std::vector<std::string>& names) {
  bytecode::ClassFile file = original;
  for (bytecode::Member& method : file.methods) {
    const auto code = bytecode::read_code(original, method);
    if (!code || names.size() == most_counters) continue;
    for (bytecode::Attribute& attribute : method.attributes) {
      if (attribute.name == "Code")
        attribute = with_counters(*code, static_cast<int>(names.size()), file.pool);
    }
    names.push_back(method_name(bytecode::dotted(file.name), method.name));
  }
  write_file(folder / (file.name + ".class"), bytecode::write_class(file));
}

}  // namespace

std::map<std::string, Work> count_work(RunContext& context, Workload workload, Subject side,
                                       const std::vector<std::string>& classes, bool is_first_run,
                                       std::chrono::milliseconds patience) {
  const fs::path folder = context.new_path("counting");
  std::vector<std::string> names{"nobody"};
  bytecode::ClassPath class_path(side.class_path());
  for (const std::string& name : classes) {
    try {
      const bytecode::ClassFile* file = class_path.find(bytecode::slashed(name));
      if (file == nullptr) continue;
      for (const bytecode::ClassFile* member : class_path.with_nested(*file))
        write_counting_class(*member, folder, names);
    } catch (const JobError&) {
      continue;  // too large for counters, or unreadable: it runs as it is
    }
  }
  if (names.size() == 1) return {};
  side.extra_tests.insert(side.extra_tests.begin(), folder);
  // With these, the optimising compiler removes allocations, sooner or later.
  append(side.module.tests.jvm_arguments,
         {"-XX:-DoEscapeAnalysis", "-XX:-EliminateAutoBox", "-XX:-OptimizeStringConcat"});

  MeteredJvm metered(context, workload, side);
  metered.jvm().set_patience(patience);
  const fs::path file = context.new_exchange_path("work");
  const auto dump = [&] { return metered.jvm().dump_work(file); };
  if (!metered.first_run() || !dump() || !(is_first_run || (metered.repeat(1) && dump()))) return {};
  metered.jvm().finish();
  std::map<std::string, Work> counts;
  for (const jvm::Record& record : jvm::read_records(read_file(file))) {
    const auto method = static_cast<std::size_t>(record.number(0));
    if (method >= names.size()) continue;
    counts[names[method]].bytecodes += record.number(1);
    counts[names[method]].allocated_bytes += record.number(2);
  }
  return counts;
}

}  // namespace joulegate::compare
