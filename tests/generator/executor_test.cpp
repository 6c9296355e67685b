#include <gmock/gmock.h>

#include "running_subject.hpp"

namespace joulegate::generator {
namespace {

constexpr const char* account = R"(public class Subject {
  static int opened;
  int balance;
  public Subject() { opened++; }
  public static int opened() { return opened; }
  public void pay(int amount) {
    if (amount < 0) throw new IllegalArgumentException("negative");
    if (amount > balance) throw new IllegalStateException("poor");
  }
  public String owner() { return "A\tb%"; }
  public int[] limits() { return new int[] {-1, 2}; }
  public Thread.State state() { return Thread.State.NEW; }
  public Subject parent() { return null; }
  public void spin() { while (balance == 0) {} }
  public boolean wipe() { return new java.io.File("/no/such/file").delete(); }
})";

TEST(Executor, TellsHowATestEnded) {
  RunningSubject subject(account);
  EXPECT_EQ(subject.run("new Subject().pay(0);").ending, Ending::Returned);
  EXPECT_EQ(subject.run("new Subject().pay(1);").ending, Ending::Threw);
  EXPECT_EQ(subject.run("new Subject().parent().pay(0);").ending, Ending::NoReceiver);
  EXPECT_EQ(subject.run("new Subject().spin();").ending, Ending::OutOfFuel);
  EXPECT_EQ(subject.run("new Subject().wipe();").ending, Ending::Unusable);
}

TEST(Executor, ObservesValuesAndExceptions) {
  RunningSubject subject(account);
  const auto result_of = [&](const std::string& call) {
    const generator::Test test = subject.read("new Subject()." + call + ";").test;
    return subject.executor.observe(test, {{length(test) - 1}}, RunningSubject::fuel);
  };
  EXPECT_EQ(result_of("owner()").values.at(0), (Value{Value::Kind::Text, 0, {'A', '\t', 'b', '%'}}));
  EXPECT_EQ(result_of("limits()").values.at(0), (Value{Value::Kind::Numbers, 'I', {-1, 2}}));
  EXPECT_EQ(result_of("state()").values.at(0),
            (Value{Value::Kind::Constant, 0, {}, "java/lang/Thread$State", "NEW"}));
  const Observation refused = result_of("pay(-1)");
  EXPECT_EQ(refused.exception, "java/lang/IllegalArgumentException");
  EXPECT_TRUE(refused.message == u"negative");
}

TEST(Executor, ARestartResetsStaticState) {
  RunningSubject subject(account);
  const generator::Test count = subject.read("new Subject(); Subject.opened();").test;
  const auto opened = [&] {
    return subject.executor.observe(count, {{1}}, RunningSubject::fuel).values.at(0).items.at(0);
  };
  EXPECT_EQ(opened(), 1);
  EXPECT_EQ(opened(), 2);
  subject.executor.restart();
  EXPECT_EQ(opened(), 1);
}

// The archive keeps a test for each number, and outlives a restart.
TEST(Executor, AnExceptionKeepsItsNumberOverARestart) {
  RunningSubject subject(account);
  const int negative = subject.run("new Subject().pay(-1);").exception;
  subject.executor.restart();
  EXPECT_NE(subject.run("new Subject().pay(1);").exception, negative);
  EXPECT_EQ(subject.run("new Subject().pay(-1);").exception, negative);
}

}  // namespace
}  // namespace joulegate::generator
