#include <gmock/gmock.h>

#include "generator/goals/guards.hpp"
#include "generator/goals/rewriter.hpp"
#include "jvm/embedded.hpp"
#include "subject.hpp"
#include "support/process.hpp"

namespace joulegate::generator {
namespace {

int branches_of(const Plan& plan, std::string_view method) {
  return static_cast<int>(std::ranges::count_if(plan.goals, [&](const Goal& goal) {
    return goal.kind == Goal::Kind::Branch && plan.methods[goal.method].member->name == method;
  }));
}

TEST(Plan, HasNoGoalsForBranchesThatOnlyTheCompilerWrote) {
  const Subject subject(R"(class Subject {
    int text(String s) { switch (s) { case "Aa": return 1; case "BB": return 2; default: return 3; } }
    void check(int n) { assert n > 0; }
    void always(int n, Runnable r) { try { r.run(); } finally { if (n > 0) r.run(); } }
    int shared(int n) { switch (n) { case 1: case 2: return 1; case 4: return 2; default: return 0; } }
  })");
  EXPECT_EQ(branches_of(subject.plan, "text"), 3);
  EXPECT_EQ(branches_of(subject.plan, "check"), 2);
  EXPECT_EQ(branches_of(subject.plan, "always"), 2);
  EXPECT_EQ(branches_of(subject.plan, "shared"), 3);
}

TEST(Guards, KnowWhatATestMustNotDo) {
  EXPECT_EQ(guard_for({"java/lang/System", "exit", "(I)V"}).name, "change");
  EXPECT_EQ(guard_for({"java/io/File", "delete", "()Z"}).name, "write");
  EXPECT_EQ(guard_for({"java/io/File", "deleteOnExit", "()V"}).name, "change");
  EXPECT_EQ(guard_for({"java/io/FileWriter", "<init>", "(Ljava/lang/String;)V"}).name, "change");
  EXPECT_EQ(guard_for({"java/lang/Thread", "start", "()V"}).name, "forbidOutsideInitializer");
  EXPECT_EQ(guard_for({"java/time/Instant", "now", "()Ljava/time/Instant;"}).name, "readClock");
  EXPECT_EQ(guard_for({"java/util/ArrayList", "<init>", "(I)V"}).name, "allocate");
  EXPECT_EQ(guard_for({"java/io/File", "getName", "()Ljava/lang/String;"}).name, "");
  EXPECT_EQ(guard_for({"java/lang/Integer", "<init>", "(I)V"}).name, "");
  EXPECT_EQ(
      guard_for({"java/lang/reflect/Array", "newInstance", "(Ljava/lang/Class;[I)Ljava/lang/Object;"}).name,
      "");
}

TEST(Rewriter, LeavesEveryResultAsItWas) {
  Subject subject(R"(public class Subject {
    static final StringBuilder out = new StringBuilder();
    private void note(Object value) { out.append(value).append(' '); }
    static byte narrow(int a) { return (byte) -a; }
    void ints(int a, int b) {
      note(a + b); note(a - b); note(a * b); note(a << b); note(a >> b); note(a >>> b); note(a & b | a ^ ~b);
      try { note(a / b); note(a % b); } catch (ArithmeticException e) { note("zero"); } finally { note(narrow(a)); }
      note(a < b); note(a <= b); note(a == b); note(a > 0); a += 300; note(a);
      switch (b) { case 0: note("none"); case 1: note("few"); break; case 70000: note("many"); }
    }
    void longs(long a, long b) {
      note(a + b); note(a * b); note(a << b); note(a >>> b); note(-a ^ b); note(a < b); note(a != b);
      if (b != 0) note(a / b + a % b);
    }
    void reals(double a, double b) {
      float x = (float) a, y = (float) b;
      note(a + b); note(a / b); note(a % b); note(-a); note(x * y); note(x / y); note(x % y); note(x - y);
      note(a < b); note(a >= b); note(a == b); note(x > y); note(x <= y); note(x != y);
    }
    synchronized String texts(String s) {
      note(new StringBuilder(s == null ? "null" : s).reverse());
      if (s == null) return null;
      switch (s) { case "Aa": return "one"; case "BB": return "two"; default: return s.startsWith("x") ? s : ""; }
    }
    public static void main(String[] arguments) {
      Subject s = new Subject();
      long[] wholes = {0, 1, -1, 33, 70000, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
      double[] reals = {0, -0.0, 0.1, -7.3, 1e38, 1e-40, Double.NaN, 1 / 0.0};
      for (long a : wholes) for (long b : wholes) { s.ints((int) a, (int) b); s.longs(a, b); }
      for (double a : reals) for (double b : reals) s.reals(a, b);
      for (String text : new String[] {null, "Aa", "BB", "xy", "z"}) s.note(s.texts(text));
      System.out.println(out);
    }
  })");
  const TempDir rewritten;
  const std::string probes = jvm::extract_jar("joulegate-probe", rewritten.path());
  const auto output_with = [&](const fs::path& classes) {
    const ProcessResult result =
        run_process({{jvm::find_jdk().tool("java"), "-cp", classes.string() + ":" + probes, "p.Subject"}});
    EXPECT_TRUE(result.succeeded()) << result.output;
    return result.output;
  };
  const std::string expected = output_with(subject.folder.path());
  EXPECT_GT(expected.size(), 10'000U);
  for (const Mutants mutants : {Mutants::OfBranches, Mutants::All}) {
    const std::string bytes = rewrite_class(*subject.family[0], subject.plan, subject.classes, mutants);
    EXPECT_THAT(bytes, ::testing::HasSubstr(mutants == Mutants::All ? "probe/Mutate" : "probe/Probe"));
    write_file(rewritten.path() / "p/Subject.class", bytes);
    EXPECT_EQ(output_with(rewritten.path()), expected);
  }
}

TEST(Rewriter, GivesAHugeMethodFewerProbes) {
  std::string body;
  for (int i = 0; i < 3500; ++i) body += "if (n == " + std::to_string(i) + ") n += 2;\n";
  Subject subject("public class Subject { public static void main(String[] a) { int n = a.length;\n" + body +
                  "System.out.print(n); } }");
  const TempDir rewritten;
  write_file(rewritten.path() / "p/Subject.class",
             rewrite_class(*subject.family[0], subject.plan, subject.classes, Mutants::All));
  const std::string class_path =
      rewritten.path().string() + ":" + jvm::extract_jar("joulegate-probe", rewritten.path()).string();
  EXPECT_EQ(run_process({{jvm::find_jdk().tool("java"), "-cp", class_path, "p.Subject"}}).output, "3500");
}

}  // namespace
}  // namespace joulegate::generator
