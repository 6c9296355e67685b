#include "sandbox/sandbox.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>

namespace joulegate::sandbox {
namespace {

// Runs in a child process, as a sandbox cannot be left. Exits with the number of the first wrong step.
[[noreturn]] void try_things(const fs::path& readable, const fs::path& secret, bool has_landlock) {
  const fs::path work = readable.parent_path() / "tmp-work";
  fs::create_directory(work);
  enter_sandbox({readable}, work);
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
  // The kernel answers, if only that this is no Arm.
  expect(::prctl(PR_SVE_GET_VL, 0, 0, 0, 0) >= 0 || errno == EINVAL, false);

  const auto create = [](const fs::path& file) { return ::open(file.c_str(), O_WRONLY | O_CREAT, 0600); };
  const int file = create(work / "file");
  expect((file >= 0) == has_landlock, !has_landlock);
  expect(::pwrite(file, "x", 1, 1 << 20) < 0, false);
  expect(create("relative") < 0, true);
  expect(create(work / ".." / "beside") < 0, true);
  expect(create(work.parent_path() / "beside") < 0, true);
  expect(::rename(readable.c_str(), (work / "moved").c_str()) < 0, true);
  expect(::rmdir(work.c_str()) < 0, true);
  expect((::unlink((work / "file").c_str()) == 0) == has_landlock, !has_landlock);
  // The mark skips the handler, but not Landlock.
  for (const int flags : {O_WRONLY | O_TRUNC, O_RDONLY | O_TRUNC})
    expect(::syscall(SYS_openat, AT_FDCWD, readable.c_str(), flags, 0, 0, repeat_mark) < 0, false);
  expect(::syscall(SYS_unlinkat, AT_FDCWD, readable.c_str(), 0, 0, 0, repeat_mark) < 0, false);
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
