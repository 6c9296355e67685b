#include "testrun/jit_time.hpp"

#include <gtest/gtest.h>
#include <pthread.h>
#include <unistd.h>

#include <thread>

namespace joulegate::testrun {
namespace {

TEST(JitTime, CountsCompilerThreadsOnlyAndRemembersThoseThatEnded) {
  JitTime jit(::getpid());
  EXPECT_EQ(jit.seconds(), 0);
  double while_alive = 0;
  std::thread([&] {
    ::pthread_setname_np(::pthread_self(), "C2 CompilerThre");
    // The kernel books a thread's time when it leaves the processor.
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    while_alive = jit.seconds();
  }).join();
  EXPECT_GT(while_alive, 0);
  EXPECT_GE(jit.seconds(), while_alive);
}

TEST(JitTime, TakesWholeTicksWhereTheKernelHasNoSchedstat) {
  const TempDir processes;
  write_file(processes.path() / "7/task/8/comm", "C1 CompilerThre\n");
  write_file(processes.path() / "7/task/8/stat",
             "8 (C1 CompilerThre) S 1 7 7 0 0 0 0 0 0 0 120 30 0 0 20 0 1\n");
  EXPECT_DOUBLE_EQ(JitTime(7, processes.path()).seconds(),
                   150.0 / static_cast<double>(::sysconf(_SC_CLK_TCK)));
}

}  // namespace
}  // namespace joulegate::testrun
