// What the search must be able to reach. Each method returns a word that only its hard branch gives.
#include <gmock/gmock.h>

#include "helpers/javac.hpp"
#include "support/text.hpp"
#include "workbench.hpp"

namespace joulegate::budget {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

void expect_asserted(const std::string& source, std::string_view words) {
  for (const std::string& word : split(words, ' '))
    EXPECT_THAT(source, HasSubstr("assertEquals(\"" + word + "\"")) << word;
}

TEST(Search, SolvesComparisonsThatChanceWouldNot) {
  Workbench bench(Sources{{"p/Locks.java", R"(package p; import java.util.*;
    public class Locks {
      enum Mode { OFF, ON, AUTO }
      static String whole(int a, int b) { return a - 3 * 7777 == b && b > 90000 ? "whole" : ""; }
      static String wide(long a) { return a + 17 == 0x1234567890L ? "wide" : ""; }
      static String real(double x) { return x * 2 > 1234.5 && x * 2 < 1234.9 ? "real" : ""; }
      static String text(String s) { return s.startsWith("ab") && s.substring(2).equals("ra" + s.length()) ? "text" : ""; }
      static String choice(String s) { switch (s.trim()) { case "open sesame": return "choice"; default: return ""; } }
      static String mode(Mode m) { switch (m) { case AUTO: return "mode"; default: return ""; } }
      static String pattern(String s) { return s.matches("[A-F]{2}-\\d{4}") ? "pattern" : ""; }
      static String magic(byte[] b) { return b.length > 3 && b[0] == 0x50 && b[1] == 0x4b && b[3] == -7 ? "magic" : ""; }
      static String helper(int n) { return Rules.isSpecial(n) ? "helper" : ""; }
    }
    class Rules { static boolean isSpecial(int n) { return n - 5 == 48611; } })"}});
  bench.request.budget.amount = 60'000;
  bench.generate();
  expect_asserted(bench.result("p.Locks").source, "whole wide real text choice mode pattern magic helper");
  EXPECT_TRUE(bench.run_suites().succeeded());
}

TEST(Search, SolvesAFormatHoweverItsFieldsAreRead) {
  Workbench bench(Sources{{"p/Frames.java", R"(package p;
    import java.io.*; import java.nio.*; import java.util.*; import java.util.zip.CRC32;
    public class Frames {
      private static final byte[] MAGIC = {(byte) 0x89, 'F', 'R', 0x1a, 7};
      static String arrays(byte[] b) { return b.length > 6 && Arrays.equals(Arrays.copyOfRange(b, 1, 6), MAGIC) ? "arrays" : ""; }
      static String stream(byte[] b) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(b));
        return in.readInt() == 0xCAFED00D && in.readUnsignedShort() == b.length + 700 && in.readLong() == 0x1122334455667L ? "stream" : "";
      }
      static String little(byte[] b) {
        ByteBuffer in = ByteBuffer.wrap(b).order(ByteOrder.LITTLE_ENDIAN);
        return b.length > 9 && in.getInt() == 0x04034b50 && in.getInt() == b.length - 8 ? "little" : "";
      }
      static String crc(byte[] b) {
        if (b.length < 8) return "";
        CRC32 sum = new CRC32();
        sum.update(b, 0, b.length - 4);
        if ((int) sum.getValue() != ByteBuffer.wrap(b).getInt(b.length - 4)) return "";
        return b[0] == 0x33 && b[2] == 0x71 ? "crc" : "";
      }
      static String sentence(String s) {
        int star = s.indexOf('*'), sum = 0;
        if (!s.startsWith("$GP") || star < 0) return "";
        for (int i = 1; i < star; i++) sum ^= s.charAt(i);
        if (Integer.parseInt(s.substring(star + 1), 16) != sum) return "";
        return s.charAt(3) == 'Z' ? "sentence" : "";
      }
      static String decimal(String s) {
        String[] parts = s.split(":");
        return parts.length == 2 && Long.parseLong(parts[1]) == 77003L * parts[0].length() + 12345 ? "decimal" : "";
      }
    })"}});
  bench.request.budget.amount = 100'000;
  expect_asserted(bench.generate().classes[0].source, "arrays stream little crc sentence decimal");
}

TEST(Search, ChangesAnObjectThatKeepsItsStateInAnArray) {
  Workbench bench(Sources{{"p/Grid.java", R"(package p;
    public class Grid {
      private final int[] cells = new int[4];
      public void mark(int i) { cells[i] |= 1; }
      public boolean has(int i) { return cells[i] != 0; }
    })"},
                          {"p/Judge.java", R"(package p;
    public class Judge { static String of(Grid grid) { return grid.has(1) && grid.has(2) ? "marked" : ""; } })"}});
  bench.generate();
  expect_asserted(bench.result("p.Judge").source, "marked");
}

TEST(Search, LetsATableBeComputedOnFirstUse) {
  Workbench bench(Sources{{"p/Table.java", R"(package p;
    public class Table {
      private static long[] sums;
      private static String ready;
      static String of(int n) {
        if (sums == null) {
          sums = new long[8];
          for (int i = 0; i < 12_000_000; i++) sums[i & 7] += i;
          ready = "ready";
        }
        return n == 5 ? ready.trim() : "";
      }
    })"}});
  expect_asserted(bench.generate().classes[0].source, "ready");
}

TEST(Search, FillsAnEmptyCollectionWithWhatTheCodeLooksFor) {
  Workbench bench(Sources{{"p/Client.java", R"(package p; import java.util.*;
    public class Client { static String may(Set<String> grants) { return grants.contains("refresh".concat("_token").toUpperCase(Locale.ROOT)) ? "granted" : ""; } })"}});
  expect_asserted(bench.generate().classes[0].source, "granted");
}

TEST(Search, ANameGivesOnlyTheInputThatTellsItsTestApart) {
  Workbench bench({{"p/Door.java", R"(package p;
    public class Door { static boolean opens(boolean spare, int code) { return code == 3 || code == 4; } })"}},
                  {"-g"});
  bench.generate();
  EXPECT_THAT(bench.result("p.Door").source, ::testing::AllOf(HasSubstr("opensWithCode3ReturnsTrue()"),
                                                              HasSubstr("opensWithCode4ReturnsTrue()")));
}

TEST(Search, BuildsTheObjectsThatAClassNeeds) {
  Workbench bench({{"p/Needs.java", R"(package p; import java.util.*; import java.util.function.*;
    public class Needs<T extends Comparable<T>> {
      public interface Store { int count(String key); boolean isOpen(); void close(); }
      public sealed interface Shape permits Disc, Dot {}
      public record Disc(int radius) implements Shape {}
      public record Dot() implements Shape {}
      public static final class Options {
        final int level;
        private Options(int level) { this.level = level; }
        public static final class Builder {
          private int level;
          public Builder level(int value) { level = value; return this; }
          public Options build() { return new Options(level); }
        }
      }
      public class Cursor { public String inner() { return "inner"; } }
      @Inject private Store store;
      private final List<T> items = new ArrayList<>();
      public void add(T item) { items.add(Objects.requireNonNull(item)); }
      public String state() { return items.size() == 3 && items.get(0).compareTo(items.get(2)) > 0 ? "state" : ""; }
      public String injected() { return store.isOpen() && store.count("a") > 5 ? "injected" : ""; }
      static String lambda(Predicate<String> p, Supplier<Integer> s) { return p.test("") && s.get() == 7 ? "lambda" : ""; }
      static String sealed(Shape s) { return s instanceof Disc d && d.radius() == 12 ? "sealed" : ""; }
      static String built(Options o) { return o.level == 9 ? "built" : ""; }
      static String nested(Map<String, List<Long>> m) { return m.get("k").get(0) == 5 ? "nested" : ""; }
      static String cast(Object o) { return o instanceof java.time.Duration d && d.isNegative() ? "cast" : ""; }
      static String grid(int[][] g, String... s) { return g[1][1] == 4 && s.length == 2 ? "grid" : ""; }
      static String reader(java.io.Reader r) throws Exception { return r.read() == '#' ? "reader" : ""; }
      static String literal(Class<?> c) { return c == UUID.class ? "literal" : ""; }
    })"},
                   {"p/Inject.java",
                    "package p; import java.lang.annotation.*;\n"
                    "@Retention(RetentionPolicy.RUNTIME) public @interface Inject {}"},
                   {"p/Base.java", R"(package p;
    public abstract class Base {
      protected Base(int unused) {}
      protected abstract long size();
      public String describe() { return size() == 40 ? "abstract" : ""; }
    })"}});
  bench.request.budget.amount = 150'000;
  bench.generate();
  expect_asserted(bench.result("p.Needs").source,
                  "inner state injected lambda sealed built nested cast grid reader literal");
  expect_asserted(bench.result("p.Base").source, "abstract");
  EXPECT_EQ(bench.result("p.Inject").reason, "it has no code");
  const ProcessResult run = bench.run_suites();
  EXPECT_TRUE(run.succeeded()) << run.output;
}

constexpr std::string_view account = R"(package p;
  public class Account {
    private int balance;
    private int entries;
    public void deposit(int amount) {
      if (amount < 10) throw new IllegalArgumentException("too little");
      balance = balance + amount;
      count();
    }
    private void count() { entries++; }
    public int balance() { return balance; }
    public int entries() { return entries; }
  })";

TEST(Search, AssertsWhatNoticesASmallFault) {
  Workbench bench(Sources{{"p/Account.java", std::string(account)}});
  bench.generate();
  EXPECT_EQ(bench.result("p.Account").reason, "every branch and line is covered");
  ASSERT_TRUE(bench.run_suites().succeeded());
  for (const auto& [from, to] : {std::pair{"< 10", "<= 10"},
                                 {"balance + amount", "balance - amount"},
                                 {"  count();", ""},
                                 {"too little", "no"}}) {
    testing::compile_java({{"p/Account.java", replace_all(account, from, to)}}, bench.classes());
    EXPECT_THAT(bench.run_suites().output, HasSubstr("FAILURES!!!")) << from;
  }
}

TEST(Search, GivesTheSameBytesForOneSeedWithAnyNumberOfJobs) {
  Workbench bench(
      {{"p/Account.java", std::string(account)}, {"p/Other.java", replace_all(account, "Account", "Other")}});
  const std::string first = bench.generate().classes[0].source;
  bench.request.jobs = 2;
  EXPECT_EQ(bench.generate().classes[0].source, first);
  const std::uint64_t evaluations = bench.result("p.Account").evaluations;
  // Searches end after a whole generation, so two of them may well end at one count.
  EXPECT_TRUE(std::ranges::any_of(std::array{2, 3, 4}, [&](int seed) {
    bench.request.seed = seed;
    return bench.generate().classes[0].evaluations != evaluations;
  }));
}

TEST(Search, UsesTheLiteralsOfTheProjectsTestsUnlessSeedingIsOff) {
  Workbench bench(Sources{{"p/Door.java",
                           "package p; public class Door { static String knock(String s) {\n"
                           "return s.hashCode() * 31 + s.length() == -263720497 ? \"open\" : \"\"; } }"}});
  bench.group().test_classes = bench.root() / "tests";
  testing::compile_java(
      {{"p/DoorTest.java", "package p; class DoorTest { String word = \"a long password\"; }"}},
      bench.group().test_classes);
  expect_asserted(bench.generate().classes[0].source, "open");
  bench.request.strategy.without = {"seeding"};
  EXPECT_THAT(bench.generate().classes[0].source, Not(HasSubstr("a long password")));
}

}  // namespace
}  // namespace joulegate::budget
