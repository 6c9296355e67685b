#include "support/process.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "support/error.hpp"
#include "support/process_tree.hpp"

namespace joulegate {
namespace {

using namespace std::chrono_literals;

TEST(Process, ReturnsOutputAndExitCode) {
  const auto result = run_process({.arguments = {"sh", "-c", "echo out; echo err >&2; exit 7"}});
  EXPECT_EQ(result.output, "out\nerr\n");
  EXPECT_EQ(result.exit_code, 7);
}

TEST(Process, KillsAChildThatOverrunsItsTimeout) {
  const auto result = run_process({.arguments = {"sleep", "600"}, .timeout = 50ms});
  EXPECT_TRUE(result.timed_out);
  EXPECT_FALSE(result.succeeded());
}

TEST(Process, DoesNotWaitForADescendantThatKeepsThePipe) {
  const auto result = run_process({.arguments = {"sh", "-c", "sleep 600 & echo done"}, .timeout = 300s});
  EXPECT_TRUE(result.succeeded());
  EXPECT_EQ(result.output, "done\n");
}

// Prints the id of a daemon's child, once that runs.
constexpr const char* start_daemon = "(setsid sh -c 'sleep 600 & echo $!; wait' &) | head -1";

bool is_running(const ProcessResult& printed) { return ::kill(std::stoi(printed.output), 0) == 0; }

TEST(Process, LeavesNoDaemonAtItsEndOrWhenItIsKilled) {
  EXPECT_FALSE(is_running(run_process({.arguments = {"sh", "-c", start_daemon}})));

  const Pipe output = open_pipe();
  Process process({.arguments = {"sh", "-c", std::string(start_daemon) + "; sleep 600"}},
                  {-1, output.writer.get()});
  ProcessResult printed{.output = std::string(20, ' ')};
  ASSERT_GT(::read(output.reader.get(), printed.output.data(), printed.output.size()), 0);
  EXPECT_TRUE(is_running(printed));
  EXPECT_EQ(process.finish(), 128 + SIGKILL);
  EXPECT_FALSE(is_running(printed));
}

TEST(Process, KeepsDaemonsForAsLongAsAsked) {
  Daemons daemons;
  const ProcessResult printed = run_process({.arguments = {"sh", "-c", start_daemon}, .daemons = &daemons});
  EXPECT_TRUE(is_running(printed));
  daemons.clear();
  EXPECT_FALSE(is_running(printed));
}

TEST(Process, CountsAnOrphansTimeOnceAndNotAsTheChilds) {
  const double before = descendants_cpu_seconds(::getpid());
  const ProcessResult result =
      run_process({.arguments = {"sh", "-c", "(setsid sh -c 'ulimit -t 1; while :; do :; done' &) | cat"}});
  EXPECT_NEAR(descendants_cpu_seconds(::getpid()) - before, 1, 0.4);
  EXPECT_LT(result.cpu_seconds, 0.5);
}

TEST(Process, SharesTheProcessGroupOnlyForTheTerminal) {
  Command command{.arguments = {"cut", "-d", " ", "-f5", "/proc/self/stat"}};
  EXPECT_NE(std::stoi(run_process(command).output), ::getpgrp());
  command.shares_terminal = true;
  EXPECT_EQ(std::stoi(run_process(command).output), ::getpgrp());
}

TEST(Process, NamesAProgramThatCannotStart) {
  EXPECT_THAT([] { run_process({.arguments = {"/no/such/program"}}); },
              testing::ThrowsMessage<JobError>(testing::HasSubstr("/no/such/program")));
}

TEST(Environment, ChildrenGetTheUsersTimeZoneAndNoneOfOurs) {
  const auto zone_of_child = [] { return run_process({{"sh", "-c", "echo \"${TZ-unset}\""}}).output; };
  ::unsetenv("TZ");
  fix_time_zone();
  EXPECT_EQ(zone_of_child(), "unset\n");
  ::setenv("TZ", "Asia/Tokyo", 1);
  fix_time_zone();
  EXPECT_EQ(zone_of_child(), "Asia/Tokyo\n");
}

TEST(Environment, DropsATokenUnderEveryName) {
  const Environment given{{"GITHUB_TOKEN", "secret-1234"}, {"URL", "https://x:secret-1234@host"}, {"A", "b"}};
  EXPECT_EQ(without_tokens(given), (Environment{{"A", "b"}}));
}

}  // namespace
}  // namespace joulegate
