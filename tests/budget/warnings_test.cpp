#include <gmock/gmock.h>

#include "generator/junit/suite_file.hpp"
#include "helpers/javac.hpp"
#include "support/text.hpp"
#include "workbench.hpp"

namespace joulegate::budget {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// The texts of the generated tests that contain `call`; a failure if there is none.
std::vector<std::string> generated_tests_with(const std::string& suite, const std::string& call) {
  std::vector<std::string> tests;
  for (const generator::SuiteMember& member : generator::read_suite(suite).members) {
    if (member.is_generated && member.text.find(call) != std::string::npos) tests.push_back(member.text);
  }
  EXPECT_THAT(tests, Not(IsEmpty())) << call << " is not in\n" << suite;
  return tests;
}

TEST(Warnings, EachTestSuppressesWhatItNeeds) {
  Workbench bench(Sources{{"p/Dated.java", R"(package p; import java.util.*;
    public class Dated {
      @Deprecated(forRemoval = true) public enum Mode { ON, OFF }
      @Deprecated public static class Refusal extends RuntimeException {}
      public interface Sink {
        @Deprecated(forRemoval = true) boolean isOpen();
        void put(String... words);
      }
      public abstract static class Store implements java.io.Serializable, AutoCloseable { abstract int size(); }
      public static int plain(int n) { return n > 5 ? 2 : 1; }
      @Deprecated public static int old(int n) { return n > 5 ? 2 : 1; }
      @Deprecated(forRemoval = true) public static int gone(int n) { return n > 5 ? 2 : 1; }
      public static Mode mode(boolean on) { return on ? Mode.ON : Mode.OFF; }
      public static void refuse() { throw new Refusal(); }
      public static int drain(Sink sink) { return sink.isOpen() ? 1 : 0; }
      public static int weigh(Store store) { return store.size() > 3 ? 1 : 0; }
      public static int count(List items) { return items.isEmpty() ? -1 : 1; }
      public static <T> int sizes(List<T>... lists) { return lists.length > 1 && lists[0] != null ? 1 : 0; }
      public static int words(Object... parts) { return parts instanceof String[] ? 1 : 0; }
      public static int help(Helper helper) { return helper.level > 2 ? 1 : 0; }
      public static int watch(Observer observer) { return observer == null ? 0 : 1; }
    }
    class Helper { int level; })"}});
  const std::string suite = bench.generate().classes[0].source;
  const ProcessResult run = bench.run_suites();
  EXPECT_TRUE(run.succeeded()) << run.output;

  EXPECT_THAT(generated_tests_with(suite, "Dated.plain("), Each(Not(HasSubstr("@SuppressWarnings"))));
  EXPECT_THAT(generated_tests_with(suite, "Dated.old("),
              Each(HasSubstr(R"(@SuppressWarnings("deprecation"))")));
  EXPECT_THAT(generated_tests_with(suite, "Dated.gone("), Each(HasSubstr(R"(@SuppressWarnings("removal"))")));
  for (const char* code :
       {"Mode.ON", "Refusal.class", "Fake.of(Dated.Sink.class)", "new Dated.Store()", "Dated.count(",
        "Dated.sizes(", "Dated.words(", "new Helper()", "Observer observer"}) {
    generated_tests_with(suite, code);
  }
}

TEST(Warnings, ARefreshSuppressesThemInStoredRepairedAndNewTests) {
  const std::string rates = R"(package p; public class Rates {
    public static int kept(int n) { return n > 5 ? 2 : 1; }
    public static int changed(int n) { return n > 5 ? 27 : 1; }
    /**/ })";
  Workbench bench(Sources{{"p/Rates.java", rates}});
  bench.request.budget.amount = 3000;
  bench.group().classes[0].existing_suite = bench.generate().classes[0].source;
  const std::string later =
      replace_all(replace_all(rates, "27", "30"), "/**/", "static int added() { return 3; }");
  testing::compile_java(
      {{"p/Rates.java", replace_all(later, "static", "@Deprecated(forRemoval = true) static")}},
      bench.classes());

  const ClassResult result = bench.generate().classes[0];
  EXPECT_EQ(result.repairs.size(), 1U);
  for (const char* code : {"Rates.kept(", "(30, Rates.changed(", "Rates.added("})
    EXPECT_THAT(generated_tests_with(result.source, code),
                Each(HasSubstr(R"(@SuppressWarnings("removal"))")));
  EXPECT_TRUE(bench.run_suites().succeeded());
}

TEST(Warnings, ForJava8ADeprecatedClassIsNotImported) {
  Workbench bench(
      Sources{{"p/Desk.java", "package p; public class Desk { static int at(q.Seat s) { return s.row; } }"},
              {"q/Seat.java", "package q; @Deprecated public class Seat { public int row = 4; }"}},
      {"--release", "8"});
  bench.request.budget.amount = 1000;
  bench.group().java_release = 8;
  bench.group().classes.resize(1);
  const std::string suite = bench.generate().classes[0].source;
  EXPECT_THAT(suite, Not(HasSubstr("import q.")));
  EXPECT_THAT(generated_tests_with(suite, "new q.Seat()"), Each(HasSubstr("\"deprecation\"")));
}

}  // namespace
}  // namespace joulegate::budget
