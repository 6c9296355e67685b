// The configurations, the report and the history that release 0.1.0 wrote.
#include "commands/plain_project.hpp"
#include "config/load.hpp"
#include "helpers/javac.hpp"
#include "report/json_reader.hpp"
#include "report/markdown.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

class ReleasedFiles : public JobTest {
 protected:
  static config::Settings settings_in(const fs::path& file) {
    return config::load(config::ConfigFile{file.filename(), read_file(file)}, {});
  }

  const fs::path folder = source_dir() / "tests/fixtures/release-0.1.0";
};

TEST_F(ReleasedFiles, TheConfigurationsKeepTheirMeaning) {
  EXPECT_TRUE(settings_in(folder / "joulegate.toml").gate.informational.value);

  const config::Settings all = settings_in(folder / "every-key.toml");
  EXPECT_EQ(all.generation.nightly_budget.value.amount, 20'000);
  EXPECT_THAT(all.generation.exclude.value, ElementsAre("**.dto.*"));
  EXPECT_EQ(all.generation.format_command.value, "mvn -q spotless:apply");
  EXPECT_THAT(all.build_args.value, ElementsAre("-Pci"));
  EXPECT_THAT(all.measure.exclude_tags.value, ElementsAre("slow"));
  EXPECT_EQ(all.gate.max_joules.value, 500);
  EXPECT_THAT(all.gate.max_coverage_drop.value, Optional(DoubleEq(0.01)));
  EXPECT_THAT(all.gate.budgets, SizeIs(1));
  EXPECT_THAT(all.accepted, SizeIs(1));
  EXPECT_EQ(all.energy.idle_watts.value, 12);
}

TEST_F(ReleasedFiles, TheReportGivesItsComment) {
  EXPECT_THAT(report::to_markdown(report::read_json(folder / "report.json")),
              AllOf(HasSubstr("failed"), HasSubstr("1 committed generated test fails"),
                    HasSubstr("Parcel.fee(100000)"), HasSubstr("1290"), HasSubstr("tests.patch")));
}

TEST_F(ReleasedFiles, GenerateKeepsASuiteUntilAMethodGetsAnotherName) {
  const fs::path classes = checkout.outside("classes");
  const fs::path out = checkout.outside("out");
  fs::copy(folder / "junit-5", out, fs::copy_options::recursive);
  const auto suite_with = [&](const std::string& method) {
    std::map<std::string, std::string> sources;
    for (const fs::path& file : list_files(folder / "src", ".java"))
      sources[file.lexically_relative(folder / "src")] = replace_all(read_file(file), "oldCode", method);
    compile_java(sources, classes);
    EXPECT_EQ(run({"generate", "--class-path", classes, "--class", "shop.Parcel", "--out", out}), 0)
        << output;
    return read_file(out / "shop/ParcelGeneratedTest.java");
  };
  EXPECT_EQ(suite_with("oldCode"), read_file(folder / "junit-5/shop/ParcelGeneratedTest.java"));
  EXPECT_THAT(suite_with("formerCode"), AllOf(HasSubstr("Parcel.formerCode("), Not(HasSubstr("oldCode"))));
}

TEST_F(ReleasedFiles, ANightKeepsTheSuitesAndTheHistoryAndThenRepairsASuite) {
  checkout.write(plain_project(checkout));
  checkout.write({{"build.sh", replace_all(read_file(checkout.root() / "build.sh"), "javac", "javac -g")}});
  fs::copy(folder / "src", checkout.root() / "src", fs::copy_options::recursive);
  fs::copy(folder / "junit-4.13", checkout.root() / "test", fs::copy_options::recursive);
  fs::copy(folder / "state", checkout.outside("state"), fs::copy_options::recursive);
  checkout.commit();
  const fs::path history = list_files(checkout.outside("state"), "history.jsonl").at(0);
  const std::string first_night = read_file(history);

  ASSERT_EQ(run({"regenerate"}), 0) << output;
  EXPECT_EQ(checkout.git({"status", "--porcelain"}), "");
  EXPECT_THAT(read_file(history), StartsWith(first_night));
  EXPECT_THAT(column("history", "commit"),
              ElementsAre(nlohmann::json::parse(first_night).at("commit").get<std::string>(), _));

  const char* parcel = "src/shop/Parcel.java";
  checkout.commit({{parcel, replace_all(read_file(checkout.root() / parcel), "990", "1290")}});
  ASSERT_EQ(run({"regenerate"}), 0) << output;
  EXPECT_EQ(checkout.git({"status", "--porcelain"}), " M test/shop/ParcelGeneratedTest.java");
  EXPECT_THAT(column("behaviour_changes", "now"), AllOf(Not(IsEmpty()), Each("1290")));
}

}  // namespace
}  // namespace joulegate::testing
