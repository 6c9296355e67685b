#include <csignal>
#include <thread>

#include "commands/job_test.hpp"
#include "helpers/paths.hpp"
#include "support/environment.hpp"

namespace joulegate::testing {
namespace {

struct Stop {
  int signal;
  bool is_to_group;

  // For the test's name, which would else show the padding's bytes.
  friend std::ostream& operator<<(std::ostream& out, const Stop& stop) {
    return out << stop.signal << (stop.is_to_group ? "ToGroup" : "");
  }
};

// A job whose build has started a daemon, and waits.
class StoppedJob : public JobTest, public ::testing::WithParamInterface<Stop> {
 protected:
  StoppedJob() {
    start_branch({{"joulegate.toml", "[project]\nbuild_command = 'sh build.sh'\n"}});
    checkout.write({{"build.sh", R"sh(mktemp -d
(setsid sh -c 'sleep 600 & echo $! >"$ID_FILE.new"; mv "$ID_FILE.new" "$ID_FILE"; wait' &)
sleep 600)sh"}});
    write_file(temporary / "joulegate-users/file", "");
    variables.insert({{"TMPDIR", temporary}, {"ID_FILE", id_file}});
    for (const char* name : {"PATH", "JAVA_HOME"}) variables[name] = variable(current_environment(), name);
  }

  static bool comes_true(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 6000 && !condition(); ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return condition();
  }

  static long entries_in(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }
  void start_another_job() const { run_joulegate({"measure", "--", "true"}, checkout.root(), variables); }

  fs::path temporary = checkout.outside("tmp");
  fs::path id_file = checkout.outside("daemon");
};

TEST_P(StoppedJob, LeavesNoDescendantAndNoFolder) {
  const auto [signal, is_to_group] = GetParam();

  ::signal(signal, SIG_DFL);  // a test that runs in the background ignores SIGINT
  Process job({.arguments = {joulegate_binary(), "changes", "--base", "main"},
               .directory = checkout.root(),
               .environment = variables},
              {-1, -1, -1});
  ASSERT_TRUE(comes_true([&] { return fs::exists(id_file); }));
  const pid_t daemon = std::stoi(read_file(id_file));
  start_another_job();
  EXPECT_EQ(entries_in(temporary), 2);

  ::kill(is_to_group ? -job.id() : job.id(), signal);
  job.wait_for_exit();

  if (signal == SIGKILL) {
    ASSERT_TRUE(comes_true([&] { return ::kill(daemon, 0) != 0; }));
    start_another_job();
  }
  EXPECT_NE(::kill(daemon, 0), 0);
  EXPECT_EQ(entries_in(temporary), 1);
  EXPECT_TRUE(fs::exists(temporary / "joulegate-users/file"));
  EXPECT_EQ(entries_in(checkout.outside("state/builds")), 0);
  EXPECT_EQ(job.finish(), 128 + signal);
}

INSTANTIATE_TEST_SUITE_P(Signals, StoppedJob,
                         ::testing::Values(Stop{SIGINT, true}, Stop{SIGTERM, false}, Stop{SIGHUP, true},
                                           Stop{SIGKILL, false}, Stop{SIGKILL, true}));

}  // namespace
}  // namespace joulegate::testing
