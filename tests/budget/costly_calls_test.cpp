// The search for costly calls, with a real worker on a counted JDK. Nothing is timed here.
#include <gmock/gmock.h>

#include "budget/cost_campaign.hpp"
#include "bytecode/class_file.hpp"
#include "change/family_diff.hpp"
#include "helpers/javac.hpp"
#include "helpers/paths.hpp"
#include "jvm/embedded.hpp"
#include "jvm/jdk.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "work/counted_jdk.hpp"

namespace joulegate::budget {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class CostlyCallSearch : public ::testing::Test {
 protected:
  using Classes = std::map<std::string, std::string>;  // by simple name, in the package "a"

  CostlyCallSearch() {
    ::setenv("JOULEGATE_CHECK_JNI", "1", 1);  // NOLINT(concurrency-mt-unsafe): no other thread runs yet
    request.counted_jdk =
        work::counted_jdk(request.jdk, jvm::extract_jar("joulegate-runner", folder.path()), folder.path());
  }

  fs::path compile(const Classes& classes, const fs::path& library = {}) {
    std::map<std::string, std::string> files;
    for (const auto& [name, body] : classes)
      files["a/" + name + ".java"] = "package a; import java.util.*; import java.io.*; " + body;
    const fs::path output = folder.path() / std::to_string(++builds_);
    testing::compile_java(files, output, {"-g", "-cp", library.empty() ? output : library});
    return output;
  }

  static change::Family family_in(const fs::path& classes, const std::string& name) {
    change::Family family{.name = "a/" + name};
    family.bytes_hash = stable_hash(classes.native());
    for (const fs::path& file : list_files(classes / "a", ".class")) {
      const bytecode::ClassFile read = bytecode::read_class(read_file(file));
      if (outermost_class(read.name) == family.name) family.classes.emplace(read.name, read);
    }
    return family;
  }

  // "@" in the class `Foo` stands for `before` on the base, and for `after` on head.
  CostlyCalls search(Classes classes, const std::string& before, const std::string& after) {
    const std::string foo = classes.at("Foo");
    const auto build_with = [&](const std::string& text) {
      classes["Foo"] = std::string(foo).replace(foo.find('@'), 1, text);
      return compile(classes);
    };
    base = build_with(before);
    head = build_with(after);
    return search(
        {.class_path = {head},
         .base_class_path = {base},
         .classes = {{"a.Foo", false,
                      change::diff_families(family_in(base, "Foo"), family_in(head, "Foo")).value()}}});
  }

  CostlyCalls search(const CostModule& module) {
    request.modules = {module};
    const CostResult result = search_costly_calls(request, {});
    EXPECT_EQ(result.fault, "");
    return result.calls;
  }

  // With the JDK alone. Returns what it prints.
  std::string reproduce(const CostlyCall& call, const fs::path& classes) {
    const fs::path output = folder.path() / std::to_string(++builds_);
    testing::compile_java({{call.reproducer(), call.source}}, output, {"-cp", head});
    return run_process({{request.jdk.tool("java"), "-XX:TieredStopAtLevel=1",
                         "-Djava.io.tmpdir=" + folder.path().string(), "-cp",
                         output.string() + ":" + classes.string(), call.class_name}})
        .output;
  }

  TempDir folder;
  CostRequest request{.jdk = jvm::find_jdk(),
                      .worker_program = testing::joulegate_binary(),
                      .budget = {Budget::Unit::Evaluations, 1500}};
  fs::path base;
  fs::path head;

 private:
  int builds_ = 0;
};

TEST_F(CostlyCallSearch, GrowsTwoInputsTogetherAndTellsTheGrowth) {
  const CostlyCalls found = search({{"Foo", R"(public class Foo {
      public static int common(List<String> left, String[] right) { return count(left, right); }
      private static int count(List<String> left, String[] right) {
        Collection<String> known = @; int count = 0;
        for (String each : right) if (known.contains(each)) count++;
        return count; } })"}},
                                   "new HashSet<>(left)", "left");
  ASSERT_THAT(found.suspects, Not(IsEmpty()));
  const CostlyCall& call = found.suspects[0];
  EXPECT_EQ(call.method, "a.Foo.count");
  EXPECT_EQ(growth_text(call), "linear on base, quadratic on head");
  EXPECT_THAT(call.grown, AllOf(HasSubstr("calls of add"), HasSubstr("length of right")));
  EXPECT_EQ(call.cheaper, -1) << found.suspects.back().code;
  EXPECT_THAT(reproduce(call, base), HasSubstr("microseconds"));
}

TEST_F(CostlyCallSearch, FeedsAResultBackIn) {
  const CostlyCalls found =
      search({{"Foo", R"(public final class Foo {
      private final Foo inner;
      private Foo(Foo inner) { this.inner = inner; }
      public static Foo leaf() { return new Foo(null); }
      public static Foo around(Foo inner) { return new Foo(inner); }
      public int depth() { if (inner == null) return 0; @ } })"}},
             "return inner.depth() + 1;", "return inner.depth() < 0 ? 0 : inner.depth() + 1;");
  ASSERT_THAT(found.suspects, Not(IsEmpty()));
  EXPECT_THAT(growth_text(found.suspects[0]), HasSubstr("exponential on head"));
  EXPECT_THAT(found.suspects[0].grown, HasSubstr("nesting of around"));
  EXPECT_THAT(reproduce(found.suspects[0], base), HasSubstr("microseconds"));
}

TEST_F(CostlyCallSearch, GivesAFileContent) {
  const CostlyCalls found =
      search({{"Foo", R"(public class Foo { public static int sum(File file) throws IOException {
      try (InputStream in = @) { int sum = 0; for (int next; (next = in.read()) >= 0;) sum += next; return sum; } } })"}},
             "new BufferedInputStream(new FileInputStream(file))", "new FileInputStream(file)");
  ASSERT_THAT(found.suspects, Not(IsEmpty()));
  EXPECT_THAT(reproduce(found.suspects[0], head), HasSubstr("microseconds"));
}

TEST_F(CostlyCallSearch, ReachesAHiddenClassThroughItsCallers) {
  const CostlyCalls found = search(
      {{"Foo",
        R"(class Foo { private Foo() {} static Foo of(Parser.Key key) { key.hashCode(); return new Foo(); }
                   String join(List<String> words) { @ } })"},
       {"Parser", R"(public class Parser { static final class Key { private Key() {} }
                   public static String squeeze(String text) { return Foo.of(new Key()).join(Arrays.asList(text.split(" "))); } })"}},
      "return String.join(\"\", words);",
      "String all = \"\"; for (String word : words) all += word; return all;");
  ASSERT_THAT(found.suspects, Not(IsEmpty()));
  EXPECT_EQ(found.suspects[0].called, "a.Parser.squeeze");
  EXPECT_EQ(found.suspects[0].method, "a.Foo.join");
}

TEST_F(CostlyCallSearch, ReachesAChangedLibraryThroughTheProjectsCalls) {
  const auto library = [&](const std::string& name, const std::string& set) {
    const fs::path classes = compile(
        {{"Sets",
          "public class Sets { public static int count(int[] all) { Collection<Integer> seen = new " + set +
              "<>(); for (int n : all) if (!seen.contains(n)) seen.add(n); return seen.size(); } }"}});
    fs::path jar = folder.path() / name;
    run_process({{request.jdk.tool("jar"), "cf", jar, "-C", classes, "."}});
    return jar;
  };
  const fs::path old_jar = library("sets-1.jar", "HashSet");
  const fs::path own = compile(
      {{"Foo", "public class Foo { public static int kinds(int[] ids) { return Sets.count(ids); } }"}},
      old_jar);
  const CostlyCalls found = search({.class_path = {own, library("sets-2.jar", "ArrayList")},
                                    .base_class_path = {own, old_jar},
                                    .libraries_differ = true});
  EXPECT_THAT(found.suspects, ElementsAre(Field(&CostlyCall::called, "a.Foo.kinds")));
}

TEST_F(CostlyCallSearch, MoreWorkForAnotherOutcomeIsNoSuspect) {
  const CostlyCalls found =
      search({{"Foo", "public class Foo { public static int of(int[] all) { int n = 0; @ return n; } }"}},
             "for (int a : all) n++;", "n = -1; for (int a : all) for (int b : all) n--;");
  EXPECT_THAT(found.suspects, IsEmpty());
}

TEST_F(CostlyCallSearch, AHarmlessEditIsComparedAndGivesNoSuspect) {
  const CostlyCalls found = search(
      {{"Foo", "public class Foo { public static int sum(int[] all) { int sum = 0; @ return sum; } }"}},
      "for (int each : all) sum += each;", "for (int i = 0; i < all.length; i++) sum += all[i];");
  EXPECT_THAT(found.suspects, IsEmpty());
  EXPECT_EQ(found.ordinary.called, "a.Foo.sum");
  EXPECT_NEAR(found.ordinary.ratio, 1, 0.25);
}

TEST_F(CostlyCallSearch, AnOptimisationThatLosesInACornerNamesWhatItWins) {
  const CostlyCalls found =
      search({{"Foo", R"(public class Foo { public static int common(List<String> left, String[] right) {
      Collection<String> known = @; int count = 0;
      for (String each : right) if (known.contains(each)) count++;
      return count; } })"}},
             "left", "new HashSet<>(left)");
  ASSERT_THAT(found.suspects, Not(IsEmpty()));
  ASSERT_GE(found.suspects[0].cheaper, 0);
  EXPECT_EQ(growth_text(found.suspects[found.suspects[0].cheaper]), "quadratic on base, linear on head");
}

TEST_F(CostlyCallSearch, ANewCheckOnATrivialPathIsKnownAsOne) {
  const CostlyCalls found =
      search({{"Foo", "public class Foo { String name; public void rename(String to) { @ name = to; } }"}},
             "", R"(if (!to.matches("[^<>]+")) throw new IllegalArgumentException();)");
  EXPECT_THAT(found.suspects, ElementsAre(Field(&CostlyCall::is_new_check, true)));
}

TEST_F(CostlyCallSearch, AnObjectWithABrokenFieldProvesNothing) {
  const CostlyCalls found =
      search({{"Foo", R"(public class Foo { int size = 4; private final int[] data = new int[4];
      public int sum() { int sum = 0; for (int i = 0; i < @; i++) sum += data[i & 3]; return sum; } })"}},
             "data.length", "size");
  EXPECT_THAT(found.suspects, IsEmpty());
  EXPECT_GT(found.ordinary.count, 0);
}

TEST_F(CostlyCallSearch, NorDoesANumberThatIsNone) {
  const CostlyCalls found = search({{"Foo", R"(public class Foo { public static int steps(double x) {
      int steps = 0; @ return 0; } })"}},
                                   "", "while (x != x && steps < 100000) steps++;");
  EXPECT_THAT(found.suspects, IsEmpty());
}

TEST_F(CostlyCallSearch, AMockThatGivesAllItemsForEachItemProvesNothing) {
  const CostlyCalls found =
      search({{"Foo", "public class Foo { public static void scan(Graph graph, List<String> nodes) { @ } }"},
              {"Graph", "public interface Graph { Set<String> edges(); Set<String> edgesOf(String node); }"}},
             "graph.edges().forEach(String::hashCode);",
             "for (String node : nodes) for (String edge : graph.edgesOf(node)) edge.hashCode();");
  for (const CostlyCall& call : found.suspects) EXPECT_LT(call.head_degree, 1.5) << call.code;
  EXPECT_GT(found.ordinary.count, 0);
}

class RoundTripSearch : public CostlyCallSearch {
 protected:
  CostlyCalls search_in_service(const std::string& before, const std::string& after) {
    return search(
        {{"Foo", R"(public class Foo { private final PetRepository pets; private final MailClient mail;
                       public Foo(PetRepository pets, MailClient mail) { this.pets = pets; this.mail = mail; }
                       public int visit() { int count = 0; @ return count; } })"},
         {"PetRepository",
          R"(public interface PetRepository { List<String> findAll(); List<String> findActive();
                       List<String> findOwners(List<String> pets); String findOwner(String pet); void save(String pet); })"},
         {"MailClient",
          "public class MailClient { MailClient(int port) { throw new Error(); } public void send(Object to) "
          "{ System.out.println(to); } }"}},
        before, after);
  }
};

TEST_F(RoundTripSearch, FindsAQueryForEachItemOfAListThatAMockReturns) {
  const CostlyCalls found =
      search_in_service("count = pets.findOwners(pets.findAll()).size();",
                        "for (String pet : pets.findAll()) if (pets.findOwner(pet) != null) count++;");
  ASSERT_THAT(found.round_trips, ElementsAre(Field(&CostlyCall::repeated, "a.PetRepository.findOwner")));
  EXPECT_EQ(found.round_trips[0].times, everyday_size);
}

TEST_F(RoundTripSearch, FindsThemOnAClassAndWritesAStandInForIt) {
  const CostlyCalls found =
      search_in_service("mail.send(pets.findAll());", "for (String pet : pets.findAll()) mail.send(pet);");
  ASSERT_THAT(found.round_trips, ElementsAre(Field(&CostlyCall::repeated, "a.MailClient.send")));
  EXPECT_THAT(reproduce(found.round_trips[0], head), HasSubstr("microseconds"));
}

TEST_F(RoundTripSearch, AnOldLoopIsNoFindingIfItGetsItsItemsElsewhere) {
  EXPECT_THAT(search_in_service("for (String pet : pets.findAll()) pets.save(pet);",
                                "for (String pet : pets.findActive()) pets.save(pet);")
                  .round_trips,
              IsEmpty());
}

TEST_F(RoundTripSearch, NorIsARetryOrALoopWithAnotherCallee) {
  EXPECT_THAT(search_in_service("pets.findOwner(\"a\");",
                                "while (count < 50 && pets.findOwner(\"a\") == null) count++;")
                  .round_trips,
              IsEmpty());
  EXPECT_THAT(search_in_service("for (String pet : pets.findAll()) pets.save(pet);",
                                "for (String pet : pets.findAll()) mail.send(pet);")
                  .round_trips,
              IsEmpty());
}

TEST_F(CostlyCallSearch, AResultWithoutATextIsComparedByItsFields) {
  const CostlyCalls found =
      search({{"Foo",
               "public class Foo { public static Page parse(String text) { Page page = new Page(); @ return "
               "page; } }"},
              {"Page", "public class Page { final List<String> words = new ArrayList<>(); }"}},
             "", "for (String word : text.split(\" \", -1)) page.words.add(word);");
  EXPECT_THAT(found.suspects, IsEmpty());
}

TEST_F(CostlyCallSearch, ListsTheSteepMethodsOfNewCodeTheSteepestFirst) {
  head = compile({{"Foo", R"(public class Foo {
      public static int sum(int[] all) { int n = 0; for (int a : all) n += a; return n; }
      public static int pairs(int[] all) { int n = 0; for (int a : all) for (int b : all) if (a < b) n++; return n; }
      public static int triples(int[] all) { int n = 0; for (int a : all) for (int b : all) for (int c : all) n += a ^ b ^ c; return n; } })"}});
  const CostlyCalls found = search({.class_path = {head}, .classes = {{"a.Foo"}}});
  EXPECT_THAT(found.steep, ElementsAre(Field(&CostlyCall::method, "a.Foo.triples"),
                                       Field(&CostlyCall::method, "a.Foo.pairs")));
  EXPECT_THAT(found.suspects, IsEmpty());
}

}  // namespace
}  // namespace joulegate::budget
