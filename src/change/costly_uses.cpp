#include "change/costly_uses.hpp"

#include "bytecode/code.hpp"
#include "support/text.hpp"

namespace joulegate::change {
namespace {

struct UseCounts {
  int waits = 0;
  int threads = 0;
  int streams = 0;
};

void count_call(const bytecode::MemberRef& callee, UseCounts& counts) {
  const std::string name = std::string(callee.owner) + "." + std::string(callee.name);
  constexpr std::string_view concurrent = "java/util/concurrent/";
  const std::string_view tool =
      name.starts_with(concurrent) ? std::string_view(name).substr(concurrent.size()) : "";
  if (starts_with_one_of(name,
                         {"java/lang/Thread.<init>", "java/lang/Thread.start", "java/lang/Thread.of",
                          "java/util/Timer.", "java/lang/ProcessBuilder.start", "java/lang/Runtime.exec"}) ||
      starts_with_one_of(tool, {"Executor", "ThreadPool", "Scheduled", "ForkJoin", "CompletableFuture"}) ||
      (name.starts_with("java/") && callee.name.starts_with("parallel"))) {
    ++counts.threads;
  } else if (starts_with_one_of(
                 name, {"java/lang/Object.wait", "java/lang/Thread.sleep", "java/lang/Thread.join",
                        "java/lang/Thread.yield", "java/lang/Thread.onSpinWait", "java/lang/System.gc",
                        "java/util/Collections.synchronized", "java/util/Hashtable.<init>",
                        "java/util/Vector.<init>"}) ||
             starts_with_one_of(tool, {"locks/", "Semaphore", "CountDownLatch", "CyclicBarrier", "Phaser",
                                       "Exchanger", "Future", "SynchronousQueue", "TimeUnit.sleep"}) ||
             tool.find("Blocking") != std::string_view::npos) {
    ++counts.waits;
  } else if (name.starts_with("java/util/stream/")) {
    ++counts.streams;
  }
}

UseCounts count_uses(const Family& family) {
  UseCounts counts;
  for (const auto& [name, file] : family.classes) {
    for (const bytecode::Member& method : file.methods) {
      if (method.has(bytecode::access::Synchronized)) ++counts.waits;
      for (const bytecode::Instruction& each :
           bytecode::read_code(file, method).value_or(bytecode::Code{}).instructions) {
        if (each.op == bytecode::Op::Monitorenter) ++counts.waits;
        if (each.is_call()) count_call(file.pool.member(each.operand), counts);
      }
    }
  }
  return counts;
}

}  // namespace

CostlyUses uses_brought_in(const Family& base, const Family& head) {
  const UseCounts before = count_uses(base);
  const UseCounts after = count_uses(head);
  return {after.waits > before.waits, after.threads > before.threads, after.streams > before.streams};
}

}  // namespace joulegate::change
