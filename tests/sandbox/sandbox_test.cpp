#include "sandbox/sandbox.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <sys/stat.h>

namespace joulegate::sandbox {
namespace {

// Runs in a child process, as a sandbox cannot be left. Exits with the number of the first wrong step.
[[noreturn]] void try_things(const fs::path& readable, const fs::path& secret, bool has_landlock) {
  enter_sandbox({readable});
  int step = 0;
  const auto expect = [&](bool holds, bool is_noticed) {
    ++step;
    if (!holds || take_forbidden_attempts() != is_noticed) ::_exit(step);
  };
  expect(::open(readable.c_str(), O_RDONLY) >= 0, false);
  expect(!has_landlock || ::open(secret.c_str(), O_RDONLY) < 0, false);
  expect(::open(readable.c_str(), O_WRONLY | O_TRUNC) < 0, true);
  expect(::unlink(readable.c_str()) < 0, true);
  expect(::chmod(readable.c_str(), 0) < 0, true);
  expect(::socket(AF_INET, SOCK_STREAM, 0) < 0, true);
  expect(::fork() < 0, true);
  ::_exit(0);
}

TEST(SandboxDeathTest, RefusesAndNoticesWhatIsForbidden) {
  const TempDir folder;
  write_file(folder.path() / "readable", "kept");
  write_file(folder.path() / "secret", "token");
  const bool has_landlock = can_confine_reads();
  EXPECT_EXIT(try_things(folder.path() / "readable", folder.path() / "secret", has_landlock),
              ::testing::ExitedWithCode(0), "");
  EXPECT_EQ(read_file(folder.path() / "readable"), "kept");
}

}  // namespace
}  // namespace joulegate::sandbox
