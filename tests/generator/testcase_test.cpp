#include <gmock/gmock.h>

#include "generator/search/variation.hpp"
#include "generator/testcase/test_text.hpp"
#include "helpers/paths.hpp"
#include "subject.hpp"

namespace joulegate::generator {
namespace {

using ::testing::Contains;
using ::testing::IsSupersetOf;
using ::testing::Not;

std::vector<std::string> names_of(const OperationList& operations) {
  std::vector<std::string> names;
  for (const Operation* operation : operations) {
    names.push_back(operation->kind == Operation::Kind::Mock
                        ? "mock"
                        : operation->through->name + "." + operation->member->name);
  }
  return names;
}

constexpr const char* shapes = R"(public class Subject<T extends Comparable<T>> {
    interface Shape { double area(); }
    enum Unit { MM, CM }
    static final class Square implements Shape { Square(int side, Unit unit) {} public double area() { return 1; } }
    static final class Disc implements Shape { private Disc() {} static Disc unit() { return new Disc(); }
                                               public double area() { return 3; } }
    private static final class Hidden implements Shape { public double area() { return 0; } }
    class Part { Part(T[] items) {} }
    int count;
    public void add(T item, Shape shape, Map<String, List<? extends Shape>> groups, Object any, Class<?> type) {}
    <R> R map(Function<T, R> change, int[][] grid, Subject<T> other) { return null; }
    private void secret() {}
    int count() { return count; }
    int next() { return count++; }
  })";

TEST(Types, FollowJavasRulesOfAssignment) {
  bytecode::ClassPath classes({}, jvm::find_jdk().home);
  Types types(classes);
  const auto fits = [&](const char* from, const char* to) {
    return types.is_assignable(types.parse(from), types.parse(to));
  };
  EXPECT_TRUE(fits("Ljava/util/ArrayList<Ljava/lang/String;>;", "Ljava/lang/Iterable<Ljava/lang/String;>;"));
  EXPECT_FALSE(fits("Ljava/util/ArrayList<Ljava/lang/String;>;", "Ljava/util/List<Ljava/lang/Object;>;"));
  EXPECT_TRUE(fits("Ljava/util/List<Ljava/lang/Long;>;", "Ljava/util/List<+Ljava/lang/Number;>;"));
  EXPECT_FALSE(fits("Ljava/util/List<Ljava/lang/Long;>;", "Ljava/util/List<-Ljava/lang/Number;>;"));
  EXPECT_TRUE(fits("Ljava/lang/String;", "Ljava/lang/Comparable<Ljava/lang/String;>;"));
  EXPECT_TRUE(fits("[Ljava/lang/String;", "[Ljava/lang/Object;"));
  EXPECT_FALSE(fits("[I", "[J"));
  EXPECT_FALSE(fits("I", "Ljava/lang/Object;"));
  EXPECT_THROW(types.parse("Ljava/util/List<"), bytecode::FormatError);
}

TEST(Recipes, AllExistInTheJdkOrInTheirLibrary) {
  bytecode::ClassPath classes(testing::application_libraries({""}), jvm::find_jdk().home);
  Types types(classes);
  Operations operations(types, "p");
  for (const Recipe& recipe : all_recipes()) {
    // The tests do not have every library, nor Spring 5.
    const bool is_absent = !recipe.owner.starts_with("java") && classes.try_find(recipe.owner) == nullptr;
    if (is_absent || recipe.parameters == "(Lorg/springframework/http/HttpStatus;)") continue;
    bool exists = false;
    for (const bytecode::ClassFile* file : operations.lineage(recipe.owner)) {
      for (const bytecode::Member& member : recipe.parameters.empty() ? file->fields : file->methods) {
        exists |= member.name == recipe.member && member.descriptor.starts_with(recipe.parameters) &&
                  operations.can_use(*file, member);
      }
    }
    EXPECT_TRUE(exists) << recipe.owner << "." << recipe.member << recipe.parameters;
  }
}

TEST(Catalog, OffersOnlyWhatATestInThePackageCanUse) {
  Subject subject(shapes);
  const auto targets = names_of(subject.catalog.targets());
  EXPECT_THAT(targets, IsSupersetOf({"p/Subject.add", "p/Subject.map", "p/Subject$Part.<init>"}));
  EXPECT_THAT(targets, Not(Contains("p/Subject.secret")));
  EXPECT_THAT(names_of(subject.catalog.producers(subject.types.named("p/Subject$Shape"))),
              ::testing::UnorderedElementsAre("p/Subject$Square.<init>", "p/Subject$Disc.unit", "mock"));
  const auto observers = names_of(subject.catalog.observers(subject.types.named("p/Subject")));
  EXPECT_THAT(observers, Contains("p/Subject.count"));
  EXPECT_THAT(observers, Not(Contains("p/Subject.next")));
}

TEST(Catalog, OffersAnUnusualCollectionOnlyWhereItIsNeeded) {
  Subject subject(
      "public class Subject { boolean isStack(List<String> list) { return list instanceof Stack; } }");
  const auto ways = [&](const char* signature) {
    return names_of(subject.catalog.producers(subject.types.parse(signature)));
  };
  const auto lists = ways("Ljava/util/List<Ljava/lang/String;>;");
  EXPECT_THAT(lists, IsSupersetOf({"java/util/ArrayList.<init>", "java/util/Stack.<init>"}));
  EXPECT_THAT(lists, Not(Contains("java/util/concurrent/CopyOnWriteArrayList.<init>")));
  EXPECT_THAT(ways("Ljava/util/concurrent/BlockingQueue<Ljava/lang/String;>;"),
              Contains("java/util/concurrent/LinkedBlockingDeque.<init>"));
}

// JNI would crash on a wrong type.
void expect_well_formed(const generator::Test& test, Types& types) {
  ASSERT_LE(length(test), max_statements);
  for (int i = 0; i < length(test); ++i) {
    const Statement& statement = test[i];
    ASSERT_TRUE(!statement.is_call() || statement.input_count == statement.operation->inputs.size());
    for (int k = 0; k < statement.input_count; ++k) {
      ASSERT_LT(statement.inputs()[k], i);
      const Type* needed =
          statement.is_call() ? statement.operation->declared[k] : statement.type->element()->erased;
      ASSERT_TRUE(types.is_assignable(test[statement.inputs()[k]].type->erased, needed)) << to_text(test);
    }
  }
}

TEST(Variation, KeepsEveryTestWellTypedAndStorable) {
  Subject subject(shapes);
  Random random(1);
  Values values(subject.plan, {}, true, random);
  Builder builder(subject.catalog, values, random, {});
  Variation variation(builder, values, random);
  generator::Test test = variation.random_test();
  std::set<std::uint64_t> distinct;
  for (int step = 0; step < 5000; ++step) {
    if (step % 10 == 0) test = variation.cross(variation.random_test(), test);
    variation.mutate(test);
    ASSERT_NO_FATAL_FAILURE(expect_well_formed(test, subject.types));
    if (test.empty()) continue;
    ASSERT_NO_FATAL_FAILURE(expect_well_formed(slice_for(test, random.below(test.size())), subject.types));
    distinct.insert(hash_of(test));
    if (step % 50 != 0) continue;
    EXPECT_EQ(hash_of(test_from_text(to_text(test), subject.operations).value_or(generator::Test{})),
              hash_of(test));
  }
  EXPECT_GT(distinct.size(), 3000U);
}

}  // namespace
}  // namespace joulegate::generator
