// Classes whose source form or behaviour has broken other generators.
#include <gmock/gmock.h>
#include <netinet/in.h>
#include <seccomp.h>
#include <sys/syscall.h>

#include "support/text.hpp"
#include "workbench.hpp"

namespace joulegate::budget {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

void expect_calls(const std::string& source, std::string_view methods) {
  for (const std::string& method : split(methods, ' '))
    EXPECT_THAT(source, HasSubstr("." + method + "(")) << method;
}

TEST(AwkwardSource, CompilesWithoutWarningsAndPasses) {
  Workbench bench(
      {{"p/Odd.java", R"(package p; import java.util.*; import java.util.function.*;
    public class Odd<T> {
      private static class Secret {}
      public enum Op { PLUS { int apply(int a) { return a + 1; } }; abstract int apply(int a); }
      public interface Expr<V> { V value(); }
      public class Inner { public T held() { return null; } }
      public static int pick(String s) { return s == null ? 1 : 2; }
      public static int pick(StringBuilder s) { return s == null ? 3 : 4; }
      public static int pick(Object o) { return o == null ? 5 : 6; }
      public static int pick(long n) { return 7; }
      public static Secret secret() { return new Secret(); }
      public static Op constant() { return Op.PLUS; }
      public static IntSupplier lambda() { return () -> 4; }
      public static boolean literal(Class<Odd<?>> type) { return type == null; }
      public static int count(List<Expr<?>> all) { return all.isEmpty() ? 0 : all.size(); }
      public Inner inner() { return new Inner(); }
      public static long dates(java.util.Date a, java.sql.Date b) { return a.getTime() < b.getTime() ? 1 : 0; }
      public static String escapes() { return "it's \\u0041 \ud800 \u00e9 */"; }
      public static char apostrophe() { return '\''; }
      public static double nan() { return Double.NaN; }
      public static Double negativeZero() { return -0.0; }
      public static String huge() { return "x".repeat(70000); }
      public static void checked(int n) throws java.io.IOException { if (n > 0) throw new java.io.IOException("no"); }
      public static int anything() throws Throwable { return 1; }
      @Deprecated public static int old() { return 1; }
      public static int größe() { return 1; }
      public static Object foreign() { return q.Maker.make(); }
    })"},
       {"q/Maker.java",
        "package q; public class Maker { public static Local make() { return new Local(); } static int one() "
        "{ return 1; } }\nclass Local "
        "{}"},
       {"r/Test.java", "package r; public class Test { public int twice(int n) { return 2 * n; } }"},
       {"s/String.java",
        "package s; public class String { public int size(java.lang.String[] t) { return t.length; } }"},
       {"Plain.java", "public class Plain { public static byte low(short n) { return (byte) n; } }"}});
  for (const ClassResult& result : bench.generate().classes)
    EXPECT_EQ(result.status, ClassStatus::Generated) << result.name << result.reason;
  const std::string& source = bench.result("p.Odd").source;
  expect_calls(source,
               "constant literal count inner dates escapes apostrophe nan negativeZero checked anything old "
               "gr\\u00f6\\u00dfe");
  // Nothing could be said of their results but that they are there.
  for (const char* call : {".secret(", ".lambda(", ".huge(", ".foreign("})
    EXPECT_THAT(source, Not(HasSubstr(call)));
  for (const char* result : {"1", "3", "5", "6", "7"})
    EXPECT_THAT(source, HasSubstr(std::string("assertEquals(") + result + ", Odd.pick("));
  const ProcessResult run = bench.run_suites();
  EXPECT_TRUE(run.succeeded()) << run.output;
}

TEST(AwkwardSource, OldJavaAndOldJUnitGetNoLambdas) {
  Workbench bench(Sources{{"p/Old.java", R"(package p;
    public class Old {
      public static int run(Comparable<String> c) { if (c.compareTo("a") < 0) throw new IllegalStateException(); return 1; }
    })"}},
                  {"--release", "8"});
  bench.group().framework = TestFramework::JUnit4Before13;
  bench.group().java_release = 7;
  const std::string source = bench.generate().classes[0].source;
  EXPECT_THAT(source, HasSubstr("} catch (IllegalStateException thrown) {"));
  EXPECT_THAT(source, Not(HasSubstr("->")));
  EXPECT_TRUE(bench.run_suites().succeeded());
}

TEST(AwkwardBehaviour, IsLeftOutAndHarmsNothing) {
  const TempDir outside;
  write_file(outside.path() / "kept", "kept");
  Workbench bench(Sources{{"p/Wild.java", replace_all(R"(package p; import java.io.*; import java.nio.file.*;
    public class Wild {
      private static int level;
      public static int safe(int n) { return n > 3 ? 1 : 0; }
      public static void spin() { while (true) { try { level++; } catch (Throwable t) { } } }
      public static int recurse(int n) { return recurse(n + 1) + 1; }
      public static int hog() { return new long[1 << 29].length; }
      public static void nap() throws Exception { Thread.sleep(100000); }
      public static void block() throws Exception { new java.util.concurrent.Semaphore(0).acquire(); }
      public static boolean grind() { return java.math.BigInteger.TEN.pow(2000).nextProbablePrime().nextProbablePrime().isProbablePrime(999); }
      public static void leave() { new Thread(() -> { while (true) { } }).start(); }
      public static int listen() throws Exception { return System.in.read(); }
      public static int shout() { System.out.print("x".repeat(9000)); return 1; }
      public static void quit() { try { System.exit(1); } catch (Throwable t) { } }
      public static boolean remove() { return new File("OUTSIDE/kept").delete(); }
      public static void scribble() { try { new PrintWriter("OUTSIDE/new").close(); } catch (IOException e) { } }
      public static void sneak() throws Exception { File.class.getMethod("delete").invoke(new File("OUTSIDE/kept")); }
      public static void serve() throws Exception { new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress()).close(); }
      public static void spawn() throws Exception { new ProcessBuilder("touch", "OUTSIDE/spawned").start(); }
      public static void configure() { System.setProperty("wild", "1"); }
      public static void setLevel(int value) { level = value; }
      public static void reset() { level = 0; }
      public static void purge() { java.util.stream.Stream.of(new File("notes")).filter(File::exists).forEach(File::delete); }
      public static boolean subclass() { return new File("notes") { }.exists(); }
      public static void scan() throws Exception { new java.util.Scanner(Paths.get("OUTSIDE/kept")).close(); }
      private static Thread helper;
      public static int lazily() { if (helper == null) { helper = new Thread(); helper.start(); } return 1; }
      public boolean isSaved() { return new File("notes").exists(); }
      public int twice(int n) { return 2 * n; }
      public static void crash() throws Exception {
        java.lang.reflect.Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        ((sun.misc.Unsafe) field.get(null)).putLong(8, 1);
      }
    })",
                                                      "OUTSIDE", outside.path().string())}});
  bench.request.budget.amount = 2500;
  const GenerationResult& result = bench.generate();
  const std::string& source = result.classes[0].source;
  expect_calls(source, "safe shout twice");
  for (const std::string& method :
       split("spin recurse hog nap block grind leave listen quit remove scribble "
             "sneak serve spawn configure setLevel crash reset purge subclass scan lazily isSaved",
             ' ')) {
    EXPECT_THAT(source, Not(HasSubstr("." + method + "(")));
  }
  EXPECT_THAT(result.warnings, ::testing::ElementsAre(HasSubstr("had to be stopped")));
  EXPECT_TRUE(bench.run_suites().succeeded());
  EXPECT_THAT(list_files(outside.path()), ::testing::ElementsAre(outside.path() / "kept"));
}

TEST(AwkwardBehaviour, NothingConnectsToAListener) {
  const Descriptor listener(::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(::bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(::listen(listener.get(), 8), 0);
  ASSERT_EQ(::getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size), 0);
  Workbench bench(Sources{{"p/Caller.java", replace_all(R"(package p; import java.net.*;
    public class Caller {
      public static int safe() { return 1; }
      public static void dial() throws Exception { new Socket(InetAddress.getLoopbackAddress(), PORT).close(); }
      public static void sneak() throws Exception {
        Socket.class.getConstructor(InetAddress.class, int.class).newInstance(InetAddress.getLoopbackAddress(), PORT);
      }
    })",
                                                        "PORT", std::to_string(ntohs(address.sin_port)))}});
  bench.request.budget.amount = 500;
  expect_calls(bench.generate().classes[0].source, "safe");
  EXPECT_TRUE(bench.run_suites().succeeded());
  EXPECT_LT(::accept(listener.get(), nullptr, nullptr), 0);
}

// In a child process, to which the kernel denies having Landlock.
[[noreturn]] void generate_without_landlock(Workbench& bench) {
  scmp_filter_ctx filter = ::seccomp_init(SCMP_ACT_ALLOW);
  ::seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(ENOSYS), SYS_landlock_create_ruleset, 0, nullptr);
  if (::seccomp_load(filter) != 0) ::_exit(2);
  const GenerationResult& result = bench.generate();
  const std::string& source = result.classes[0].source;
  std::cerr << join(result.warnings, " ");
  ::_exit(source.find(".safe(") != std::string::npos && source.find(".touch") == std::string::npos ? 0 : 1);
}

TEST(AwkwardSettingDeathTest, WithoutLandlockCallSitesAreBlockedAndItSaysSo) {
  const TempDir outside;
  write_file(outside.path() / "kept", "kept");
  Workbench bench(Sources{{"p/Nosy.java", replace_all(R"(package p; import java.io.*;
    public class Nosy {
      public static int safe() { return 1; }
      public static int touchRead() throws Exception { return new FileReader(new File("KEPT")).read(); }
      public static void touchWrite() throws Exception { new PrintWriter("KEPT").close(); }
    })",
                                                      "KEPT", (outside.path() / "kept").string())}});
  bench.request.budget.amount = 500;
  EXPECT_EXIT(generate_without_landlock(bench), ::testing::ExitedWithCode(0), "no Landlock");
  EXPECT_EQ(read_file(outside.path() / "kept"), "kept");
}

TEST(AwkwardBehaviour, FilesComeFromTheTemporaryFolder) {
  Workbench bench(Sources{{"p/Loader.java", R"(package p; import java.io.*; import java.nio.file.*;
    public class Loader {
      public static int kind(File file) { return file.isDirectory() ? 1 : file.getName().endsWith(".csv") ? 2 : 3; }
      public static byte[] load(Path path) throws IOException { return Files.exists(path) ? null : Files.readAllBytes(path); }
      public static String where(File file) { return file.getAbsolutePath(); }
      public static boolean escape(File file) { return new File(file, "../../..").exists(); }
    })"}});
  const std::string source = bench.generate().classes[0].source;
  for (const char* result : {"1", "2", "3"})
    EXPECT_THAT(source, HasSubstr(std::string("assertEquals(") + result +
                                  ", Loader.kind(new File(tempDir.getRoot(), "));
  expect_calls(source, "load");
  EXPECT_THAT(source, AllOf(Not(HasSubstr("escape(new")), Not(HasSubstr(".where("))));
  const ProcessResult run = bench.run_suites();
  EXPECT_TRUE(run.succeeded()) << run.output;
}

TEST(AwkwardBehaviour, ARegistryIsLeftAsItWasAndACacheIsUsed) {
  Workbench bench(Sources{{"p/Names.java", R"(package p; import java.util.*;
    public class Names {
      private static final Map<String, Integer> KNOWN = new HashMap<>(), CACHE = new HashMap<>();
      public static void register(String name, int id) { KNOWN.put(name.trim(), id); }
      public static int size(String name) { if (!CACHE.containsKey(name)) CACHE.put(name, name.length()); return CACHE.get(name); }
      public static Object peek() throws Exception { String.class.getDeclaredField("hash").setAccessible(true); return 1; }
    })"}});
  const std::string source = bench.generate().classes[0].source;
  expect_calls(source, "size");
  EXPECT_THAT(source, Not(HasSubstr(".register(")));
  EXPECT_THAT(source, Not(HasSubstr(".peek(")));
}

TEST(AwkwardBehaviour, AnObjectInAStaticFieldIsUsedButNotChanged) {
  Workbench bench(Sources{{"p/Style.java", R"(package p; public class Style {
      public static final Style PLAIN = new Style();
      private static class Holder { static final Style ONE = new Style(); }
      private String end = "]";
      private Style() {}
      public static Style one() { return Holder.ONE; }
      public static Style named(String name) { Style found = PLAIN; return name == null ? null : found; }
      public void setEnd(String end) { this.end = end; }
      public Style ending(String end) { setEnd(end); return this; }
      public void close(StringBuilder text) { text.append(end); }
      public static int threads() { return Thread.currentThread().getThreadGroup().activeCount() > 0 ? 77 : 0; }
    })"}});
  bench.generate();
  const std::string& source = bench.result("p.Style").source;
  EXPECT_THAT(source, HasSubstr(".close("));
  for (const char* unwanted : {".setEnd(", ".ending(", "77"})
    EXPECT_THAT(source.substr(source.find("class ")), Not(HasSubstr(unwanted)));
}

TEST(AwkwardBehaviour, WhatVariesIsNotAsserted) {
  Workbench bench(Sources{{"p/Moody.java", R"(package p; import java.util.*;
    public class Moody {
      private static int calls;
      public static long seconds() { return System.currentTimeMillis() / 100000; }
      public static boolean lucky() { return Math.random() < 0.999; }
      public static int identity() { return Moody.class.hashCode(); }
      public static String shout() { return "title".toUpperCase(); }
      public static int offset() { return TimeZone.getDefault().getRawOffset(); }
      public static int bytes() { return "\u00e9".getBytes().length; }
      public static int counter() { return ++calls; }
      private static final java.time.LocalDate START = java.time.LocalDate.now();
      public static String started() { return START.toString(); }
      public static java.time.DayOfWeek weekday() { return java.time.LocalDate.now().getDayOfWeek(); }
      public static String order() { return String.join(",", Map.of("c", 1, "zcc", 2).keySet()); }
      public static String version() { return System.getProperty("java.version"); }
      public static int members(Class<?> type) { return String.class.getDeclaredFields().length; }
      public static String first() { return Moody.class.getDeclaredMethods()[0].getName(); }
      private static final char[] POOLED = new char[8];
      public static String unwritten() { return new String(POOLED, 0, 2); }
      public static int methods() { return List.class.getMethods().length; }
      public static int steady() { return 42; }
    })"}});
  const std::string source = bench.generate().classes[0].source;
  EXPECT_THAT(source, HasSubstr("assertEquals(42, Moody.steady());"));
  EXPECT_THAT(replace_all(source, "Moody.steady", ""), Not(HasSubstr("Moody.")));
}

TEST(AwkwardBehaviour, AnOrderThatFollowsIdentityHashesIsNotAssertedButItsSumIs) {
  // Without the guard, each of these orders would pass validation one time in four.
  std::string methods;
  for (int i = 0; i < 16; ++i) {
    methods += "static Object[] pair" + std::to_string(i) + "() { return new HashSet<>(Arrays.asList(Kind.A" +
               std::to_string(i) + ", Kind.B)).toArray(); }\n";
  }
  Workbench bench(Sources{{"p/Kinds.java", R"(package p; import java.util.*;
    public class Kinds {
      enum Kind { A0, A1, A2, A3, A4, A5, A6, A7, A8, A9, A10, A11, A12, A13, A14, A15, B }
      static int sum() { int sum = 0; for (Kind kind : new HashSet<>(Arrays.asList(Kind.A3, Kind.A4))) sum += kind.ordinal(); return sum; }
      static String names() { return String.join("", new ArrayList<>(new HashSet<>(Arrays.asList("a", "b")))); }
      )" + methods + "}"}});
  bench.request.budget.amount = 1000;
  const std::string source = bench.generate().classes[0].source;
  EXPECT_THAT(source, AllOf(HasSubstr("assertEquals(7, Kinds.sum())"), HasSubstr("assertEquals(\"ab\", ")));
  EXPECT_THAT(source, Not(HasSubstr("Kinds.pair")));
}

TEST(AwkwardBehaviour, TheOrderOfPropertiesIsNotAsserted) {
  Workbench bench(Sources{{"p/Dump.java", R"(package p; public class Dump {
      static String of(java.util.Properties all) { return all.size() > 1 ? "many: " + all : "few"; } })"}});
  const std::string source = bench.generate().classes[0].source;
  EXPECT_THAT(source, AllOf(HasSubstr("\"few\""), ::testing::ContainsRegex("(put|setProperty)[(]"),
                            Not(HasSubstr("many: "))));
}

TEST(AwkwardBehaviour, TheJdksStreamsDoNotWrapTheProjects) {
  Workbench bench(
      Sources{{"p/Tap.java", R"(package p; import java.io.*; public class Tap extends OutputStream {
      private int calls;
      public void write(int value) { calls++; }
      String watch(PrintStream out) { int before = calls; out.write(1); return calls > before ? "wrapped" : "apart"; } })"}});
  bench.request.budget.amount = 20'000;
  EXPECT_THAT(bench.generate().classes[0].source,
              AllOf(HasSubstr("\"apart\""), Not(HasSubstr("\"wrapped\""))));
}

TEST(AwkwardBehaviour, ExceptionsThatDifferBetweenJdksAreExpectedInGeneral) {
  Workbench bench(Sources{{"p/Shaky.java", R"(package p; import java.util.zip.Deflater;
    public class Shaky {
      static String format() { return String.format("%7095598428s"); }
      static void reuse() { Deflater deflater = new Deflater(); deflater.end(); deflater.reset(); }
    })"}});
  bench.request.budget.amount = 100;
  const std::string source = bench.generate().classes[0].source;
  EXPECT_THAT(source, HasSubstr("assertThrows(IllegalFormatException.class, () -> Shaky.format())"));
  EXPECT_THAT(source, Not(HasSubstr("NullPointer")));
}

TEST(AwkwardBehaviour, WhatAnotherTestLeftInABufferIsNotAsserted) {
  std::string others;
  for (int i = 0; i < 12; ++i)
    others +=
        replace_all("static int other#() { return BUFFER[0] = # == 7 ? 1 : 0; }", "#", std::to_string(i));
  Workbench bench(Sources{{"p/Pool.java",
                           "package p; public class Pool { private static final int[] BUFFER = {0};"
                           "static int stale() { return BUFFER[0]; }" +
                               others + "}"}});
  bench.request.budget.amount = 500;
  const std::string source = bench.generate().classes[0].source;
  EXPECT_THAT(source, HasSubstr("assertEquals(1, Pool.other7());"));
  EXPECT_THAT(source, Not(HasSubstr(", Pool.stale())")));
}

TEST(AwkwardBehaviour, OneClassDoesNotSpoilTheNext) {
  Workbench bench(
      {{"p/Aloud.java",
        "package p; public class Aloud { static { java.util.Locale.setDefault(java.util.Locale.GERMANY); } "
        "static int one() { return 1; } }"},
       {"p/Format.java",
        "package p; public class Format { static String half() { return String.format(\"%.1f\", 0.5); } }"},
       {"p/Hoard.java", R"(package p; public class Hoard {
                      static final java.util.List<long[]> ALL = new java.util.ArrayList<>();
                      static int more(int n) { for (int i = 0; i < 1000; i++) ALL.add(new long[250]); return n * n == 2 ? 0 : 1; } })"},
       {"p/Slow.java",
        "package p; public class Slow { static { try { Thread.sleep(200); } catch (Exception e) { } } "
        "static int one() { return 1; } }"}});
  bench.request.budget.amount = 3000;
  const GenerationResult& result = bench.generate();
  for (const ClassResult& each : result.classes)
    EXPECT_EQ(each.status, ClassStatus::Generated) << each.name << each.reason;
  EXPECT_THAT(bench.result("p.Format").source, Not(HasSubstr("0,5")));
  EXPECT_THAT(bench.result("p.Hoard").source, HasSubstr("assertEquals(1, Hoard.more("));
}

}  // namespace
}  // namespace joulegate::budget
