// Suites for services: their mocks, their set-up, and the edits that they must catch.
#include <gmock/gmock.h>

#include "generator/junit/suite_file.hpp"
#include "helpers/javac.hpp"
#include "helpers/paths.hpp"
#include "sandbox/sandbox.hpp"
#include "support/text.hpp"
#include "workbench.hpp"

namespace joulegate::budget {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr std::string_view lending = R"(package p;
  import java.math.BigDecimal; import java.time.*; import java.util.*;
  public class Lending {
    private static final org.apache.logging.log4j.Logger LOG = org.apache.logging.log4j.LogManager.getLogger(Lending.class);
    private final Loans loans;
    private final Clock clock;
    @jakarta.inject.Inject private Post post;
    public Lending(Loans loans, Clock clock) { this.loans = loans; this.clock = clock; }
    public void giveBack(long id) {
      Loan loan = loans.findById(id).orElseThrow(() -> new NoSuchElementException("No loan " + id));
      LOG.error("giving back {}", id);
      if (loan.getState() == Loan.State.CLOSED) throw new IllegalStateException("closed");
      if (Duration.between(loan.getStart(), clock.instant()).toDays() > 21) post.bill(loan.getEmail(), "Overdue", new BigDecimal("2.50"));
      loan.setState(Loan.State.CLOSED);
      loans.save(loan);
    }
    public boolean lend(String email) {
      Loan loan = new Loan();
      loan.setEmail(email);
      loan.setState(Loan.State.OPEN);
      try { loans.save(loan); return true; } catch (IllegalStateException full) { return false; }
    }
  })";

const Sources& lending_parts() {
  static const Sources parts{
      {"p/Loans.java",
       "package p; public interface Loans { java.util.Optional<Loan> findById(long id); Loan save(Loan "
       "loan); }"},
      {"p/Post.java",
       "package p; public interface Post { void bill(String email, String reason, java.math.BigDecimal fee); "
       "}"},
      {"p/Loan.java", R"(package p; public class Loan { public enum State { OPEN, CLOSED }
         private String email; private State state; private java.time.Instant start;
         public String getEmail() { return email; } public void setEmail(String email) { this.email = email; }
         public State getState() { return state; } public void setState(State state) { this.state = state; }
         public java.time.Instant getStart() { return start; } public void setStart(java.time.Instant start) { this.start = start; } })"}};
  return parts;
}

std::vector<fs::path> jars_for_application() {
  return testing::application_libraries(
      {"mockito", "byte-buddy", "objenesis", "assertj", "log4j", "jakarta.inject"});
}

Sources with_lending(std::string source) {
  Sources all = lending_parts();
  all["p/Lending.java"] = std::move(source);
  return all;
}

struct Style {
  MockChoice mocks;
  AssertionChoice assertions;
};

class Application : public ::testing::TestWithParam<Style> {
 protected:
  void SetUp() override {
    std::ranges::copy(jars_for_application(), std::back_inserter(bench.group().class_path));
    bench.group().classes = {{"p.Lending"}};
    bench.request.mocks = GetParam().mocks;
    bench.request.assertions = GetParam().assertions;
    stored = bench.generate().classes[0].source;
  }

  void edit(std::string_view from, std::string_view to) {
    ASSERT_THAT(std::string(lending), HasSubstr(from));
    testing::compile_java(with_lending(replace_all(lending, from, to)), bench.classes(), options);
  }

  const ClassResult& refresh() {
    bench.group().classes[0].existing_suite = stored;
    bench.group().classes[0].existing_suite_fails = true;
    fs::remove_all(bench.root() / "suites");
    return bench.generate().classes[0];
  }

  void expect_to_pass() {
    const ProcessResult run = bench.run_suites();
    EXPECT_TRUE(run.succeeded()) << run.output;
  }

  const std::vector<std::string> options{"-cp", join(jars_for_application(), ":")};
  Workbench bench{with_lending(std::string(lending)), options};
  std::string stored;
};

TEST_P(Application, ASuiteCatchesWhatAServiceDoesToItsCollaborators) {
  const ClassResult& result = bench.result("p.Lending");
  EXPECT_EQ(result.reason, "every branch and line is covered");
  ASSERT_TRUE(result.mutants.has_value());
  EXPECT_EQ(result.mutants->killed, result.mutants->total);
  EXPECT_THAT(
      stored,
      AllOf(HasSubstr("lending = new Lending(loans, clock);"), HasSubstr("\"alice@example.com\""),
            HasSubstr(GetParam().mocks == MockChoice::None ? "Fake.of(Post.class)" : "mock(Post.class)"),
            HasSubstr(GetParam().assertions == AssertionChoice::AssertJ ? "assertThatThrownBy("
                                                                        : "assertThrows("),
            Not(HasSubstr("NullPointerException"))));
  expect_to_pass();

  for (const auto& [from, to] :
       std::map<std::string, std::string>{{"CLOSED);\n      loans.save(loan);", "CLOSED);"},
                                          {R"(loan.getEmail(), "Overdue")", R"("Overdue", loan.getEmail())"},
                                          {"2.50", "0.00"},
                                          {"> 21", "> 30"},
                                          {"State.OPEN", "State.CLOSED"}}) {
    edit(from, to);
    EXPECT_THAT(bench.run_suites().output, HasSubstr("FAILURES")) << from << " became " << to << "\n"
                                                                  << stored;
  }
}

TEST_P(Application, ARefreshKeepsWhatHoldsAndRepairsTheRest) {
  const ClassResult& same = refresh();
  EXPECT_THAT(same.repairs, IsEmpty());
  EXPECT_EQ(same.source, stored);

  edit("\"Overdue\"", "\"Late\"");
  const ClassResult& repaired = refresh();
  ASSERT_THAT(repaired.repairs, Not(IsEmpty()));
  for (const Repair& repair : repaired.repairs) {
    EXPECT_THAT(repair.call, HasSubstr("post.bill"));
    EXPECT_THAT(repair.now, HasSubstr("Late"));
    EXPECT_NE(repair.replacement, "");
  }
  expect_to_pass();
}

TEST_P(Application, ANewDependencyChangesOnlyTheSetUp) {
  edit("public Lending(Loans loans, Clock clock) {",
       "public Lending(Post reminders, Loans loans, Clock clock) {");
  const ClassResult& result = refresh();

  EXPECT_THAT(result.source, HasSubstr("new Lending(reminders, loans, clock)"));
  for (const generator::SuiteMember& member : generator::read_suite(stored).members) {
    if (member.is_generated) {
      EXPECT_THAT(result.source, HasSubstr(member.text));
    }
  }
  EXPECT_FALSE(generator::read_suite(result.source).is_edited());
  expect_to_pass();
}

TEST_P(Application, FieldsKeepTheirNamesAndCommentsWhenTheSetUpIsRenewed) {
  stored = replace_all(stored, "private Lending lending;", "Lending lending; // under test");
  EXPECT_EQ(refresh().source, stored);

  edit("(Loans loans, Clock clock) { this.loans = loans;",
       "(Loans store, Clock clock, Post extra) { this.loans = store;");
  const ClassResult& result = refresh();
  EXPECT_THAT(result.repairs, IsEmpty());
  EXPECT_THAT(result.source, AllOf(HasSubstr("Lending lending; // under test"),
                                   HasSubstr(" lending = new Lending(loans, clock, extra);")));
  expect_to_pass();
}

TEST_P(Application, TwoBranchesThatEachAddedADependencyMerge) {
  const auto suite_with = [&](const std::string& parameters) {
    edit("(Loans loans, Clock clock)", parameters);
    return refresh().source;
  };
  const std::vector<std::string> files{bench.root() / "ours", bench.root() / "base", bench.root() / "theirs"};
  write_file(files[0], suite_with("(Post first, Loans loans, Clock clock)"));
  write_file(files[1], stored);
  write_file(files[2], suite_with("(Loans loans, Clock clock, Post last)"));
  stored = run_process({.arguments = {"git", "merge-file", "-p", files[0], files[1], files[2]}}).output;
  ASSERT_THAT(stored, HasSubstr("<<<<<<<"));

  const std::string merged = suite_with("(Post first, Loans loans, Clock clock, Post last)");
  EXPECT_THAT(merged, HasSubstr("new Lending(first, loans, clock, last)"));
  EXPECT_FALSE(generator::read_suite(merged).is_edited()) << merged;
  EXPECT_THAT(bench.result("p.Lending").repairs, IsEmpty());
  expect_to_pass();
}

TEST_P(Application, ASetUpThatTheUserEditedStays) {
  stored = replace_all(stored, "ZoneOffset.UTC", "ZoneOffset.ofHours(2)");
  const ClassResult& result = refresh();

  EXPECT_EQ(result.source, stored);
  EXPECT_TRUE(generator::read_suite(stored).is_edited());
}

INSTANTIATE_TEST_SUITE_P(Styles, Application,
                         ::testing::Values(Style{MockChoice::Auto, AssertionChoice::AssertJ},
                                           Style{MockChoice::None, AssertionChoice::Auto}),
                         [](const auto& style) {
                           return style.param.mocks == MockChoice::None ? "Fakes" : "MockitoAndAssertJ";
                         });

class ApplicationCode : public ::testing::Test {
 protected:
  // `source` declares p.Subject. The suite must pass.
  const ClassResult& suite_for(const std::string& source, const std::vector<std::string>& libraries = {}) {
    const std::vector<fs::path> jars = testing::application_libraries(libraries);
    bench.emplace(Sources{{"p/Subject.java", "package p; import java.util.*; " + source}},
                  std::vector<std::string>{"-cp", join(jars, ":")});
    std::ranges::copy(jars, std::back_inserter(bench->group().class_path));
    const ClassResult& result = bench->generate().classes[0];
    if (!result.source.empty()) {
      const ProcessResult run = bench->run_suites();
      EXPECT_TRUE(run.succeeded()) << run.output;
    }
    return result;
  }

  std::optional<Workbench> bench;
};

TEST_F(ApplicationCode, OnlyWhatVariesWithTimeOrChanceIsLeftOut) {
  const std::string suite = suite_for(R"(public class Subject {
      private final UUID id = UUID.randomUUID();
      private final long born = System.currentTimeMillis();
      public String label(int size) { return size > 5 ? "large" : "small"; }
      public String key() { return id.toString(); }
      public long age() { return (System.currentTimeMillis() - born) / 1000; }
      public boolean isLucky() { return new Random().nextInt(1000) == 500; }
      public int bonus() { return Math.random() < 0.0001 ? 2 : 1; }
    })")
                                .source;
  EXPECT_THAT(suite, AllOf(HasSubstr("\"large\""), HasSubstr("\"small\""), Not(HasSubstr("key()")),
                           Not(HasSubstr("age()")), Not(HasSubstr("isLucky")), Not(HasSubstr("bonus"))));
}

TEST_F(ApplicationCode, NoTestFailsIfItRunsAcrossMidnight) {
  const std::string suite = suite_for(R"(public class Subject {
      public static int age(java.time.LocalDate day) { return day.isBefore(java.time.LocalDate.now()) ? -1 : 1; }
    })")
                                .source;
  EXPECT_THAT(suite, AllOf(HasSubstr("assertEquals(-1,"), HasSubstr("assertEquals(1,"),
                           Not(HasSubstr("age(LocalDate.now())"))));
}

TEST_F(ApplicationCode, ValuesAreAssertedAndNotTheirTexts) {
  const std::string suite = suite_for(R"(public class Subject {
      public static java.math.BigDecimal doubled(java.math.BigDecimal price) { return price.add(price); }
      public static List<String> both(String first, String second) { return Arrays.asList(first, second); }
      public static Optional<String> ifLong(String word) { return word.length() > 3 ? Optional.of(word) : Optional.empty(); }
      public static java.util.stream.IntStream evens(int[] all) { return Arrays.stream(all).filter(each -> each % 2 == 0); }
      public static java.util.concurrent.CompletableFuture<String> later(java.util.concurrent.Executor executor) {
        return java.util.concurrent.CompletableFuture.supplyAsync(() -> "done", executor);
      }
    })")
                                .source;
  EXPECT_THAT(suite,
              AllOf(HasSubstr(R"(new BigDecimal("39.98"))"), HasSubstr(R"(List.of("first", "second"))"),
                    HasSubstr("Optional.of(\""), HasSubstr(".toArray()"),
                    HasSubstr(R"(assertEquals("done", result.join()))"), HasSubstr("Runnable::run"),
                    Not(HasSubstr("toString")), Not(HasSubstr("assertNotNull"))));
}

TEST_F(ApplicationCode, AListThatIsOnlyCopiedHasAnElement) {
  EXPECT_THAT(suite_for(R"(public class Subject {
      private List<String> tags;
      public void keep(List<String> tags) { this.tags = new ArrayList<>(tags); }
      public List<String> getTags() { return tags; }
    })")
                  .source,
              HasSubstr(R"(assertEquals(List.of("tags"), subject.getTags());)"));
}

TEST_F(ApplicationCode, JsonIsBuiltFromTheKeysThatTheCodeAsksFor) {
  EXPECT_THAT(suite_for(R"(public class Subject {
      public static String lane(String body) {
        com.google.gson.JsonObject parcel = com.google.gson.JsonParser.parseString(body).getAsJsonObject();
        return parcel.get("mode").getAsString().equals("air") && parcel.get("grams").getAsInt() > 900 ? "cargo" : "belt";
      }
    })",
                        {"gson"})
                  .source,
              HasSubstr("assertEquals(\"cargo\""));
}

TEST_F(ApplicationCode, ASingletonIsChangedOnlyIfItCanBePutBack) {
  const std::string singleton = R"(public class Subject {
      private static final Subject ONLY = new Subject();
      private final Set<String> names = new HashSet<>();
      private Subject() {}
      public static Subject get() { return ONLY; }
      public void add(String name) { names.add(name); }
      public int price(String name) { return names.contains(name) ? 5 : 9; })";
  EXPECT_THAT(suite_for(singleton + "public void clear() { names.clear(); } }").source,
              AllOf(HasSubstr("assertEquals(5,"),
                    HasSubstr("@After\n    public void tearDown() {\n        subject.clear();")));
  EXPECT_THAT(suite_for(singleton + "}").source,
              AllOf(HasSubstr("assertEquals(9,"), Not(HasSubstr(".add("))));
}

TEST_F(ApplicationCode, AnInputThatEndsTheJvmCostsNoOtherTest) {
  EXPECT_THAT(suite_for(R"(public class Subject {
      public static String step(int code) throws Exception {
        if (code == 2) Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 1);
        return code > 9 ? "high" : "low";
      }
    })")
                  .source,
              AllOf(HasSubstr("\"high\""), HasSubstr("\"low\""), Not(HasSubstr("step(2)"))));
}

TEST_F(ApplicationCode, NothingIsOfferedForARecordOrABean) {
  for (const char* members : {"public record Point(int x, String name) {}",
                              "private int size; public int getSize() { return size; }\n"
                              "public void setSize(int size) { this.size = size; }"}) {
    const ClassResult& result = suite_for(std::string("public class Subject { ") + members + " }");
    EXPECT_EQ(result.source, "");
    EXPECT_EQ(result.reason, "it has only accessors, configuration or generated code");
  }
}

TEST_F(ApplicationCode, TheStoredTestsOfAClassWithOnlyAccessorsStay) {
  const std::string start =
      "public class Subject { private int size; public int getSize() { return size; }\n";
  const std::string stored =
      suite_for(start + "public void setSize(int size) { this.size = size + 0 * size; } }").source;
  ASSERT_THAT(stored, HasSubstr("setSize("));
  testing::compile_java(
      {{"p/Subject.java", "package p; " + start + "public void setSize(int size) { this.size = size; } }"}},
      bench->classes());
  bench->group().classes[0].existing_suite = stored;

  const ClassResult& result = bench->generate().classes[0];
  EXPECT_FALSE(result.removes_suite);
  EXPECT_THAT(result.repairs, IsEmpty());
  EXPECT_THAT(result.source, HasSubstr(stored.substr(stored.find("public class"))));
}

TEST_F(ApplicationCode, FilesAreFilledAndReadInTheTemporaryFolder) {
  if (!sandbox::can_confine_reads()) GTEST_SKIP() << "without Landlock nothing is writable";
  const std::string stored = suite_for(R"(import java.nio.file.*; public class Subject {
      public static int total(Path prices) throws Exception {
        int sum = 0;
        for (String line : Files.readAllLines(prices)) sum += Integer.parseInt(line.split(";")[1]);
        return sum > 100 ? -1 : sum;
      }
      public static void export(Path folder, String name) throws Exception {
        Files.createDirectories(folder);
        Files.write(folder.resolve("names.txt"), List.of("header", name));
      }
      public static boolean discard(java.io.File file) { return file.delete(); }
      public static boolean tidy(Path file) throws Exception { return Files.deleteIfExists(file.getParent().resolveSibling("x")); }
      public static void log(String line) throws Exception { Files.writeString(Path.of("log.txt"), line); }
    })")
                                 .source;
  EXPECT_THAT(
      stored,
      AllOf(HasSubstr("Files.writeString(prices, \""), HasSubstr("assertEquals(-1, Subject.total("),
            HasSubstr(R"(List.of("header", "name"), Files.readAllLines(folder.resolve("names.txt")))"),
            HasSubstr("assertFalse(file.exists())"), Not(HasSubstr("Subject.log(")),
            Not(HasSubstr("Subject.tidy("))));

  bench->group().classes[0].existing_suite = stored;
  bench->group().classes[0].existing_suite_fails = true;
  const ClassResult& refreshed = bench->generate().classes[0];
  EXPECT_THAT(refreshed.repairs, IsEmpty());
  EXPECT_EQ(refreshed.source, stored);
}

TEST_F(ApplicationCode, AFilterGetsSpringsMocksAndLeavesNoUserLoggedIn) {
  const std::string stored = suite_for(R"(import jakarta.servlet.*; import jakarta.servlet.http.*;
    import org.springframework.security.core.context.SecurityContextHolder;
    public class Subject extends HttpFilter {
      private static final long serialVersionUID = 1;
      @Override protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
          throws java.io.IOException, ServletException {
        String user = SecurityContextHolder.getContext().getAuthentication().getName();
        if (user.equals(request.getHeader("Owner"))) chain.doFilter(request, response); else response.sendError(403);
      }
    })",
                                       {"spring", "jakarta.servlet", "mockito", "byte-buddy", "objenesis"})
                                 .source;
  EXPECT_THAT(stored,
              AllOf(HasSubstr("new MockHttpServletRequest()"), HasSubstr(R"(request.addHeader("Owner", )"),
                    HasSubstr("assertEquals(403, response.getStatus())"), HasSubstr("chain.getRequest()"),
                    HasSubstr("SecurityContextHolder.clearContext();")));

  const std::string edited = replace_all(replace_all(stored, "clearContext();", "clearContext(); // mine"),
                                         "new Subject()", "new Subject(1)");
  bench->group().classes[0].existing_suite = generator::with_renewed_checksums(
      edited, replace_all(stored, "clearContext();", "clearContext(); // mine"));
  bench->group().classes[0].existing_suite_fails = true;
  EXPECT_THAT(bench->generate().classes[0].source, AllOf(HasSubstr("new Subject()"), HasSubstr("// mine")));
}

TEST_F(ApplicationCode, AMethodThatTakesAClassGetsAStubForEach) {
  EXPECT_THAT(suite_for(R"(public class Subject {
      public interface Mapper { <T> T map(Object source, Class<T> type); }
      public static class Row {} public static class View {}
      private final Mapper mapper;
      public Subject(Mapper mapper) { this.mapper = mapper; }
      public View show(String text) { Row row = mapper.map(text, Row.class); return mapper.map(row, View.class); }
    })",
                        {"mockito", "byte-buddy", "objenesis"})
                  .source,
              AllOf(HasSubstr(R"(when(mapper.map("text", Subject.Row.class)).thenReturn(row);)"),
                    HasSubstr("when(mapper.map(row, Subject.View.class)).thenReturn(view);"),
                    Not(HasSubstr("null"))));
}

TEST_F(ApplicationCode, TheNoteNamesTheCallThatWasRefused) {
  EXPECT_THAT(
      suite_for(R"(public class Subject { public static String home() { return System.getenv("HOME"); } })")
          .reason,
      HasSubstr("Subject.home calls System.getenv in line 1"));
}

TEST_F(ApplicationCode, TheNoteNamesTheDependencyThatCouldNotBeMade) {
  EXPECT_THAT(suite_for(R"(public class Subject {
      public static class Vault { private Vault() {} public int size() { return 0; } }
      @jakarta.inject.Inject Vault vault;
      public int level() { return vault.size() > 3 ? 2 : 1; }
    })",
                        {"jakarta.inject"})
                  .reason,
              HasSubstr("no Vault could be made for it, which Mockito on the test class path would mend"));
}

TEST_F(ApplicationCode, NamesKeepTheirLettersOutsideAscii) {
  EXPECT_THAT(
      suite_for("public class Subject { public static int größe(int n) { return n > 5 ? 2 : 1; } }").source,
      HasSubstr("void gr\\u00f6\\u00dfeReturns2()"));
}

}  // namespace
}  // namespace joulegate::budget
