// Code that never ends on head: in a test, in a command, or in a thread that a test leaves behind.
#include "fixture.hpp"

namespace joulegate::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* rest = "try { Thread.sleep(1L << 40); } catch (InterruptedException end) {}";

class Stalls : public Measure {
 protected:
  Module side(const std::string& work, const std::string& tests) {
    return build(
        {{"a.Foo", "public class Foo { static volatile boolean stop; static void work() { " + work + " } }"},
         {"a.FooTest", "public class FooTest { " + tests + " }"}});
  }

  Measurement compare(const Module& base, const Module& head) {
    request.base = Project{.modules = {base}};
    request.head.modules = {head};
    return run();
  }
};

TEST_F(Stalls, AHangIsFoundByTheTimeOnTheBase) {
  const std::string tests = "@Test public void one() { Foo.work(); } @Test public void two() { Foo.work(); }";
  const Measurement found = compare(side("", tests), side(rest, tests));
  ASSERT_EQ(found.stalls.size(), 1);
  EXPECT_THAT(found.stalls[0].subject, HasSubstr("a.FooTest."));
  EXPECT_THAT(found.stalls[0].cause, ::testing::Not(HasSubstr("[measure] timeout")));
  EXPECT_FALSE(found.is_judged());
}

TEST_F(Stalls, RenamingTheTestDoesNotDelayIt) {
  const Measurement found = compare(side("", "@Test public void one() { Foo.work(); }"),
                                    side(rest, "@Test public void first() { Foo.work(); }"));
  EXPECT_THAT(found.stalls, ElementsAre(Field(&Stall::subject, "a.FooTest.one")));
  EXPECT_THAT(result_of(found.head, "a.FooTest.first").message,
              ::testing::Not(HasSubstr("[measure] timeout")));
}

TEST_F(Stalls, ATestThatIsEditedToTimeOutIsNone) {
  const auto with = [&](const std::string& body) {
    return side("", "@Test public void one() throws Exception { " + body + " }");
  };
  const Measurement found = compare(with(""), with("throw new java.net.SocketTimeoutException();"));
  EXPECT_EQ(result_of(found.head, "a.FooTest.one").status, TestStatus::Failed);
  EXPECT_THAT(found.stalls, IsEmpty());
}

TEST_F(Stalls, TheBaseDoesNotUseUpHeadsTime) {
  std::string tests;
  for (int i = 0; i < 10; ++i)
    tests += "@Test public void rests" + std::to_string(i) + "() throws Exception { Thread.sleep(2000); }";
  request.settings.timeout = std::chrono::seconds(38);
  const Module module = side("", tests);
  EXPECT_EQ(compare(module, module).head.tests.size(), 10);
}

TEST_F(Stalls, DeletingTheTestDoesNotHideAHangInItsSetUp) {
  const Measurement found =
      compare(side("", "@BeforeClass public static void before() { Foo.work(); } @Test public void one() {}"),
              side(rest, ""));
  EXPECT_THAT(found.stalls, ElementsAre(Field(&Stall::subject, "a.FooTest")));
}

TEST_F(Stalls, ATestsOwnTimeoutCountsUnlessItAlsoEndsOnTheBase) {
  const std::string tests = std::string(
                                "@Test(timeout = 3000) public void now() { Foo.work(); } @Test(timeout = 1) "
                                "public void always() { ") +
                            rest + " }";
  EXPECT_THAT(compare(side("", tests), side(rest, tests)).stalls,
              ElementsAre(Field(&Stall::subject, "a.FooTest.now")));
}

TEST_F(Stalls, ATestThatIsEditedToTakeLongerIsNoHang) {
  const auto sleeping = [&](const std::string& millis) {
    return side("", "@Test public void one() throws Exception { Thread.sleep(" + millis + "); }");
  };
  const Measurement found = compare(sleeping("0"), sleeping("14000"));
  EXPECT_THAT(found.stalls, IsEmpty());
  EXPECT_EQ(result_of(found.head, "a.FooTest.one").status, TestStatus::Passed);
}

TEST_F(Stalls, ATestCommandThatHangsOnlyOnHead) {
  const auto project = [&](const std::string& name, const std::string& script) {
    const fs::path root = folder.path() / name;
    write_file(root / "test.sh", script);
    return Project{root, {build({{"a.Foo", "class Foo {}"}})}, root, root};
  };
  request.base = project("base", "true");
  request.head = project("head", "sleep 500");
  request.settings.test_command = "sh test.sh";
  EXPECT_THAT(run().stalls, ElementsAre(Field(&Stall::subject, "test_command")));
}

TEST_F(Stalls, AThreadThatHeadLeavesSpinningCounts) {
  const std::string tests = "@Test public void one() { Foo.work(); }";
  const Measurement found = compare(side("", tests), side(R"(} static {
      Thread thread = new Thread(() -> { while (!stop) {} }, "spinner");
      thread.setDaemon(true);
      thread.start();)",
                                                          tests));
  ASSERT_TRUE(found.change);
  EXPECT_EQ(found.change->outcome, Outcome::Over);
  EXPECT_THAT(found.warnings, Contains(HasSubstr("spinner")));
}

}  // namespace
}  // namespace joulegate::testing
