// Offered tests pass in other time zones and locales, at later dates, on Windows and on other JDKs.
#include <gmock/gmock.h>

#include "helpers/javac.hpp"
#include "support/text.hpp"
#include "workbench.hpp"

namespace joulegate::budget {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

void expect_no_test_of(const std::string& source, std::string_view methods) {
  for (const std::string& method : split(methods, ' '))
    EXPECT_THAT(source, Not(HasSubstr("." + method + "(")));
}

TEST(Portability, ZonesLocalesAndCharsetsChangeNoAssertion) {
  Workbench bench(Sources{{"p/Local.java", R"(package p; import java.text.*; import java.util.*;
    public class Local {
      private static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
      static String west() { return DAY.format(new Date(3600_000)); }
      static String east() { return DAY.format(new Date(23 * 3600_000)); }
      static int month() { Calendar c = Calendar.getInstance(TimeZone.getTimeZone("UTC")); c.setTime(new Date(0)); return c.get(Calendar.MONTH); }
      static String price() { return String.format("%.2f", 1.5); }
      static String ascii() { return new String("\u00e9".getBytes()); }
      static String latin() { return new String(new byte[] {-1}); }
    })"}});
  bench.request.budget.amount = 300;
  const std::string source = bench.generate().classes[0].source;
  expect_no_test_of(source, "west east ascii latin");
  EXPECT_THAT(source, HasSubstr("assertEquals(0, Local.month());"));
  EXPECT_THAT(source, HasSubstr("assertEquals(\"1.50\", Local.price().replace(',', '.'));"));
  const ProcessResult run = bench.run_suites({"-Duser.timezone=America/Los_Angeles", "-Duser.language=de"});
  EXPECT_TRUE(run.succeeded()) << run.output;
}

TEST(Portability, AnAssertionForBothDecimalMarksIsRecordedAgain) {
  const std::string price =
      R"(package p; public class Price { static String text() { return String.format("%.2f", 1.5); } })";
  Workbench bench(Sources{{"p/Price.java", price}});
  bench.request.budget.amount = 100;
  bench.group().classes[0].existing_suite = bench.generate().classes[0].source;
  testing::compile_java({{"p/Price.java", replace_all(price, "1.5", "2.5")}}, bench.classes());
  const ClassResult result = bench.generate().classes[0];
  ASSERT_EQ(result.repairs.size(), 1U);
  EXPECT_THAT(result.repairs[0].now, HasSubstr("2.50"));
  EXPECT_THAT(result.source, AllOf(HasSubstr("void textReturns"),
                                   HasSubstr("assertEquals(\"2.50\", Price.text().replace(")));
}

TEST(Portability, TheProjectsCompilerFlagsDecideWhatIsOffered) {
  Workbench bench(Sources{{"p/One.java", "package p; public class One { static int one() { return 1; } }"}});
  bench.request.budget.amount = 100;
  bench.group().compiler_arguments = {"-Xdoclint:all/protected", "-parameters"};
  EXPECT_THAT(bench.generate().classes[0].source, HasSubstr("One.one()"));
  bench.group().compiler_arguments.emplace_back("-Werror");
  const ClassResult result = bench.generate().classes[0];
  EXPECT_EQ(result.source, "");
  EXPECT_THAT(result.reason, HasSubstr("no comment"));
  bench.group().framework = TestFramework::JUnit5;  // whose tests are not public
  EXPECT_THAT(bench.generate().classes[0].source, HasSubstr("One.one()"));
}

TEST(Portability, NoTestTakesACourseThatALaterDateChanges) {
  Workbench bench(Sources{{"p/Dated.java", R"(package p; import java.time.*;
    public class Dated {
      private static final int START = Year.now().getValue();
      private final Instant created = Instant.now();
      static void expires() { if (Year.now().getValue() > 2500) throw new IllegalStateException(); }
      static void pauses() { int year = Year.now().getValue(); if (year > 2500 && year < 2502) throw new IllegalStateException(); }
      static void rests() { if (LocalDate.now().getDayOfWeek() == DayOfWeek.SUNDAY) throw new IllegalStateException(); }
      static void started() { if (START > 2500) throw new IllegalStateException(); }
      static int valid(int year) { if (year < Year.now().getValue()) throw new IllegalArgumentException(); return 1; }
      static long stamp() { return System.currentTimeMillis(); }
      int seven() { return 7; }
    })"}});
  bench.request.budget.amount = 2000;
  const std::string source = bench.generate().classes[0].source;
  for (const char* call : {".expires(", ".pauses(", ".rests(", ".started("})
    EXPECT_THAT(source, Not(HasSubstr(call)));
  EXPECT_THAT(source, ::testing::ContainsRegex("\\.valid\\((999[0-9]|[0-9_]{5,}|Integer.MAX_VALUE)\\)"));
  EXPECT_THAT(source,
              Not(::testing::ContainsRegex("\\.valid\\((20[3-9][0-9]|2[1-9][0-9]{2}|[3-8][0-9]{3})\\)")));
  expect_no_test_of(source, "stamp");
  EXPECT_THAT(source, HasSubstr("assertEquals(7, "));
}

TEST(Portability, WindowsChangesNoAssertion) {
  Workbench bench(Sources{{"p/Paths.java", R"(package p; import java.io.File; import java.nio.file.Path;
    public class Paths {
      private static final String SLASH = File.separator;
      static String line() { return "a" + System.lineSeparator(); }
      static int formatted() { return String.format("a%n").length(); }
      static String joined() { return "a" + SLASH + "b"; }
      static String property() { return System.getProperty("path.separator"); }
      static String quoted() { return "in " + new File("a", "b"); }
      static int parts() { return Path.of("a", "b").toString().split("/").length; }
      static boolean rooted() { return new File("/a").isAbsolute(); }
      static int illegal() { return Path.of("a?").getNameCount(); }
      static void onWindows() { if (File.separatorChar == '\\') new File("a").delete(); }
      static String name() { return new File("a" + SLASH + "b").getName(); }
      static String url() { return "a/b"; }
    })"}});
  bench.request.budget.amount = 300;
  const std::string source = bench.generate().classes[0].source;
  expect_no_test_of(source, "line formatted joined property quoted parts rooted");
  EXPECT_THAT(source, AllOf(Not(HasSubstr(".illegal(")), Not(HasSubstr(".onWindows("))));
  EXPECT_THAT(source, AllOf(HasSubstr("assertEquals(\"b\", Paths.name());"),
                            HasSubstr("assertEquals(\"a/b\", Paths.url());")));
}

TEST(Portability, WhatJavaLeavesOpenIsNotPinned) {
  Workbench bench(Sources{{"p/Point.java", R"(package p; import java.util.*;
    public record Point(int x, Point.Side side) {
      enum Side { LEFT }
      record Size(int width) {}
      static int hash() { return Objects.hash(new Size(0), "a"); }
      static String text() { return "it is " + List.of(new Size(1)); }
      static int constant() { return Side.LEFT.hashCode(); }
      static String reason() { try { return "" + Integer.parseInt("x"); } catch (NumberFormatException e) { return e.getMessage(); } }
      static void wraps() { try { Integer.parseInt("x"); } catch (NumberFormatException e) { throw new IllegalStateException("not a number: " + e.getMessage()); } }
      static String own() { try { throw new IllegalStateException("mine"); } catch (IllegalStateException e) { return e.getMessage(); } }
      static Size size() { return new Size(5); }
      static int found() { return new HashMap<>(Map.of(new Size(1), 7)).get(new Size(1)); }
    })"}});
  bench.request.budget.amount = 500;
  const std::string source = bench.generate().classes[0].source;
  expect_no_test_of(source, "hash text constant reason");
  for (const char* unwanted : {".hashCode()", ".toString()", "input string"})
    EXPECT_THAT(source, Not(HasSubstr(unwanted)));
  for (const char* wanted :
       {"Point.wraps()", "\"mine\"", "assertEquals(5, ", "assertEquals(7, Point.found());"})
    EXPECT_THAT(source, HasSubstr(wanted));
}

}  // namespace
}  // namespace joulegate::budget
