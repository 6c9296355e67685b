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

}  // namespace
}  // namespace joulegate::testrun
