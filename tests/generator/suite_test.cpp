// From archived tests to those that are written: selecting, minimising and choosing assertions.
#include <gmock/gmock.h>

#include "generator/junit/snippets.hpp"
#include "generator/suite/checks.hpp"
#include "generator/suite/minimiser.hpp"
#include "generator/suite/recorder.hpp"
#include "running_subject.hpp"

namespace joulegate::generator {
namespace {

constexpr const char* counter = R"(public class Subject {
  private int total;
  public void add(int amount) { if (amount > 10) total += amount; }
  public void note(String text) {}
  public int getTotal() { return total; }
})";

bool has_time() { return true; }

TEST(Minimiser, KeepsOnlyWhatTheOutcomeNeeds) {
  RunningSubject subject(counter);
  const generator::Test verbose =
      subject
          .read(R"(Subject a = new Subject(); a.note("x"); Subject b = new Subject();
      b.add(50); a.add(7654); a.add(3); a.getTotal();)")
          .test;
  const generator::Test least = minimise(verbose, [&](generator::Test& test) {
    const auto& run = subject.executor.run(test, RunningSubject::fuel);
    return run.ending == Ending::Returned && !test.empty() && test.back().is_call() &&
           test.back().operation->member->name == "getTotal" && run.outputs.back() == 1;
  });
  EXPECT_THAT(snippet_text(least, {}, subject.operations),
              ::testing::MatchesRegex(
                  "Subject subject = new Subject\\(\\);\nsubject.add\\([0-9]+\\);\nsubject.getTotal\\(\\)"));
}

TEST(Selection, LeavesOutATestThatAddsNothing) {
  RunningSubject subject(counter);
  std::vector<EntryPointer> archived;
  for (const char* body : {"new Subject().add(11);", "new Subject().add(12);", "new Subject().add(1);"}) {
    const generator::Test test = subject.read(body).test;
    const int cost = subject.executor.run(test, RunningSubject::fuel).cost;
    archived.push_back(std::make_shared<Entry>(Entry{test, weight_of(test), cost}));
  }
  archived.push_back(std::make_shared<Entry>(*archived[1]));
  const Scope scope = make_scope(subject.plan, {}, {}, false, false);
  std::vector<std::string> calls;
  for (const Entry& entry : select_tests(subject.plan, scope, {}, archived, subject.executor, has_time))
    calls.push_back(call_text(entry.test, length(entry.test) - 1, subject.operations));
  EXPECT_THAT(calls, ::testing::UnorderedElementsAre("subject.add(1)", "subject.add(11)"));
}

TEST(Recorder, AssertsTheStateThatACallLeaves) {
  RunningSubject subject(counter, Mutants::All);
  const Scope scope = make_scope(subject.plan, {}, {}, false, false);
  Recorder recorder(subject.plan, scope, subject.executor, subject.catalog, has_time);
  recorder.add({subject.read("new Subject().add(12);").test});
  subject.executor.restart();
  const std::vector<RecordedTest> recorded = recorder.record();
  ASSERT_EQ(recorded.size(), 1);
  ASSERT_EQ(recorded[0].assertions.size(), 1);
  EXPECT_EQ(recorded[0].assertions[0].check.path.at(0)->member->name, "getTotal");
  EXPECT_EQ(recorded[0].assertions[0].value, (Value{Value::Kind::Number, 'I', {12}}));
}

TEST(Checks, TextWithAnIdentityHashIsNotRepeatable) {
  const auto text = [](std::string_view letters) {
    return Value{Value::Kind::Text, 0, {letters.begin(), letters.end()}};
  };
  EXPECT_FALSE(is_repeatable(text("p.Subject@1b6d3586")));
  EXPECT_TRUE(is_repeatable(text("someone@example.org")));
  EXPECT_FALSE(is_repeatable({}));
}

}  // namespace
}  // namespace joulegate::generator
