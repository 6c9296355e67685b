#include "git/push.hpp"

#include <gmock/gmock.h>

#include "helpers/error_message.hpp"
#include "helpers/git_checkout.hpp"

namespace joulegate::git {
namespace {

using namespace ::testing;
using namespace joulegate::testing;

class Push : public Test {
 protected:
  Push() { server.git({"branch", "topic"}); }

  static std::string patch_adding(const std::string& name) {
    return "--- /dev/null\n+++ b/" + name + "\n@@ -0,0 +1 @@\n+text\n";
  }
  std::string push(const std::string& parent, const std::string& name) const {
    return push_patch(
        {"file://" + server.root().string(), "topic", parent, patch_adding(name), "Add tests\n"}, {});
  }

  GitCheckout server;
  std::string head = server.commit({{"file", "theirs"}});
};

TEST_F(Push, AddsOneCommitAndNeverASecond) {
  const std::string pushed = push(head, "new");
  EXPECT_EQ(server.git({"rev-parse", "topic"}), pushed);
  EXPECT_EQ(server.git({"log", "--format=%an: %s", "--name-status", "main..topic"}),
            "joulegate: Add tests\n\nA\tnew");
  EXPECT_THAT(error_message([&] { push(pushed, "another"); }), HasSubstr("joulegate's own"));
}

TEST_F(Push, LeavesABranchThatMovedOrThatThePatchDoesNotFit) {
  EXPECT_THAT(error_message([&] { push(head, "file"); }), HasSubstr("cannot apply the patch"));
  const std::string newer = server.commit({{"file", "newer"}});
  server.git({"branch", "--force", "topic"});
  EXPECT_THAT(error_message([&] { push(head, "new"); }), HasSubstr("has moved on"));
  EXPECT_EQ(server.git({"rev-parse", "topic"}), newer);
}

}  // namespace
}  // namespace joulegate::git
