#include "git/fetch.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include "helpers/error_message.hpp"
#include "helpers/git_checkout.hpp"
#include "helpers/mock_forge.hpp"

namespace joulegate::git {
namespace {

using namespace ::testing;
using namespace joulegate::testing;
using namespace std::chrono_literals;

// On the server, "topic" left "main" at `fork`, and both have gone on.
class Fetch : public Test {
 protected:
  Fetch() {
    server.commit({{"file", "first"}});
    fork = server.commit({{"file", "at the fork"}});
    server.commit({{"other", "1"}});
    tip = server.commit({{"other", "2"}});
    server.git({"checkout", "--quiet", "-b", "topic", fork});
    for (const char* text : {"1", "2", "3"}) server.commit({{"file", text}});
  }

  static std::string merge_base(const fs::path& folder, const std::vector<std::string>& bases,
                                const Access& access = {}) {
    const Repository repository(folder);
    return Fetcher(repository, access, {}).merge_base(bases);
  }

  GitCheckout server;
  std::string fork;
  std::string tip;
};

TEST_F(Fetch, DeepensOneCommitUntilTheBaseIsThere) {
  for (const std::string& base : {std::string("refs/remotes/origin/main"), std::string("main"), tip, fork})
    EXPECT_EQ(merge_base(GitCheckout(server, "topic").root(), {base}), fork) << base;
}

TEST_F(Fetch, ATestMergeNeedsOnlyItsParents) {
  server.git({"checkout", "--quiet", "-b", "merged", "main"});
  server.git({"merge", "--quiet", "--no-edit", "topic"});
  const GitCheckout clone(server, "merged");
  EXPECT_EQ(merge_base(clone.root(), {server.git({"rev-parse", "HEAD"}) + "^1"}), tip);
  EXPECT_EQ(clone.git({"rev-list", "--count", "HEAD"}), "3");
}

TEST_F(Fetch, ABaseThatIsGoneGivesWayToTheNext) {
  EXPECT_EQ(
      merge_base(GitCheckout(server, "topic").root(), {std::string(40, 'a'), "refs/remotes/origin/main"}),
      fork);
}

TEST_F(Fetch, WorksInALinkedWorkTree) {
  const GitCheckout clone(server, "topic");
  clone.git({"worktree", "add", "--quiet", "--detach", clone.outside("linked")});
  EXPECT_EQ(merge_base(clone.outside("linked"), {"main"}), fork);
}

TEST_F(Fetch, WorksInAnotherUsersCheckout) {
  if (::geteuid() != 0) GTEST_SKIP() << "only root can give files away";
  const GitCheckout clone(server, "topic");
  ASSERT_TRUE(run_process({.arguments = {"chown", "-R", "1234", clone.root()}}).succeeded());
  EXPECT_EQ(merge_base(clone.root(), {"main"}), fork);
}

TEST_F(Fetch, GetsTheFilesThatAPartialCloneLacks) {
  server.git({"config", "uploadpack.allowFilter", "true"});
  const GitCheckout clone(server, "topic", {"--filter=blob:none"});
  const Repository repository(clone.root());
  Fetcher fetcher(repository, {}, {});
  ASSERT_EQ(fetcher.merge_base({"main"}), fork);
  fetcher.get_files_of(fork);
  clone.git({"remote", "set-url", "origin", clone.outside("gone")});
  EXPECT_EQ(repository.read(fork, "file"), "at the fork");
}

// As actions/checkout makes one: shallow, without blobs, and then sparse.
TEST_F(Fetch, ASparseCloneNeedsOnlyItsOwnFolders) {
  server.git({"config", "uploadpack.allowFilter", "true"});
  const std::string base = server.commit({{"in/file", "old"}, {"out/file", "never fetched"}});
  server.commit({{"in/file", "new"}});
  const GitCheckout clone;
  clone.git({"remote", "add", "origin", "file://" + server.root().string()});
  clone.git({"fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", "topic"});
  clone.git({"sparse-checkout", "set", "in"});
  clone.git({"checkout", "--quiet", "FETCH_HEAD"});

  const Repository repository(clone.root());
  Fetcher fetcher(repository, {}, {});
  ASSERT_EQ(fetcher.merge_base({base}), base);
  EXPECT_TRUE(repository.is_shallow());
  fetcher.get_files_of(base);
  clone.git({"remote", "set-url", "origin", clone.outside("gone")});
  repository.write_tree(base, clone.outside("tree"));
  repository.lend_history(base, clone.outside("tree"));
  EXPECT_EQ(read_file(clone.outside("tree/in/file")), "old");
  EXPECT_FALSE(fs::exists(clone.outside("tree/out")));
  EXPECT_THAT(testing::error_message([&] { repository.read(base, "out/file"); }), HasSubstr("partial clone"));
}

TEST_F(Fetch, GetsTheBaseOfASubmodule) {
  const GitCheckout library;
  library.commit({{"Lib.java", "old"}});
  server.git(
      {"-c", "protocol.file.allow=always", "submodule", "add", "file://" + library.root().string(), "lib"});
  const std::string base = server.commit();
  library.commit({{"Lib.java", "new"}});
  server.git({"-C", "lib", "pull", "--quiet"});
  server.commit();
  const GitCheckout clone(server, "topic");
  clone.git({"-c", "protocol.file.allow=always", "submodule", "update", "--init", "--depth=1"});

  Repository repository(clone.root());
  Fetcher fetcher(repository, {}, {});
  ASSERT_EQ(fetcher.merge_base({base}), base);
  fetcher.get_submodules_of(base, repository.diff_to_work_tree(base));
  repository.write_tree(base, clone.outside("tree"));
  EXPECT_EQ(read_file(clone.outside("tree") / "lib/Lib.java"), "old");
}

TEST_F(Fetch, AServerThatRefusesGetsTheLoginAndTheUserGetsTheFix) {
  const GitCheckout clone(server, "topic");
  for (const bool is_the_jobs_server : {true, false}) {
    MockForge forge(MockForge::Dialect::GitHub);
    std::atomic<bool> got_login = false;
    forge.fault = [&](const httplib::Request& request, httplib::Response&) {
      if (request.has_header("Authorization")) got_login = true;
      return false;
    };
    clone.git({"remote", "set-url", "origin", "http://" + forge.address() + "/shop.git"});
    const Access access{is_the_jobs_server ? "http://" + forge.address() : "http://forge.invalid",
                        "job:its-secret"};
    EXPECT_THAT(
        error_message([&] { merge_base(clone.root(), {"main"}, access); }),
        AllOf(HasSubstr("fetch-depth: 0"), HasSubstr("could not fetch"), Not(HasSubstr("its-secret"))));
    EXPECT_EQ(got_login, is_the_jobs_server);
  }
}

TEST_F(Fetch, AServerThatStallsIsGivenUp) {
  MockForge forge(MockForge::Dialect::GitHub);
  forge.fault = [](const httplib::Request&, httplib::Response&) {
    std::this_thread::sleep_for(1s);
    return false;
  };
  const GitCheckout clone(server, "topic");
  clone.git({"remote", "set-url", "origin", "http://" + forge.address() + "/shop.git"});
  EXPECT_THAT(error_message([&] { merge_base(clone.root(), {"main"}, {.timeout = 300ms}); }),
              HasSubstr("no answer in time"));
}

}  // namespace
}  // namespace joulegate::git
