#include "report/json_reader.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "helpers/error_message.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"
#include "report/samples.hpp"

namespace joulegate::report {
namespace {

using namespace ::testing;
using joulegate::testing::error_message;
using Json = nlohmann::json;

Report read_text(const std::string& text) {
  const TempDir folder;
  write_file(folder.path() / "report.json", text);
  return read_json(folder.path() / "report.json");
}

std::string refusal_of(const std::string& text) {
  return error_message([&] { read_text(text); });
}

TEST(JsonReader, GivesTheSameCommentAgainButForTheCommandToPaste) {
  for (Report report : {failed_check(), report_quoting("a <b>\nsecond line"), Report{.error = "no JDK"}}) {
    const Report again = read_text(to_json(report));
    report.patch.command.clear();
    EXPECT_EQ(to_markdown(again), to_markdown(report));
  }
}

TEST(JsonReader, NamesTheFieldThatIsWrong) {
  const auto with = [](const char* pointer, const Json& value) {
    Json json = Json::parse(to_json(failed_check()));
    json[Json::json_pointer(pointer)] = value;
    return refusal_of(json.dump());
  };
  EXPECT_THAT(with("/format", 99), HasSubstr("format is not one that this version knows"));
  EXPECT_THAT(with("/verdict", "pass"), HasSubstr("reasons is not in line with the verdict"));
  EXPECT_THAT(with("/energy/change/ratio", "@team"), HasSubstr("energy.change.ratio is not a number"));
  EXPECT_THAT(with("/tests/head/passed", 2'000'000'000),
              HasSubstr("tests.head.passed is not a whole number"));
  EXPECT_THAT(with("/pull_request", {{"number", 7}, {"head", "main"}}), HasSubstr("not the id of a commit"));
}

TEST(JsonReader, RefusesWhatIsNoSmallPlainJsonFile) {
  EXPECT_THAT(refusal_of("{"), HasSubstr("not valid JSON"));
  EXPECT_THAT(refusal_of(std::string(100'000, '[')), HasSubstr("nested too deeply"));
  EXPECT_THAT(refusal_of(std::string(most_json_bytes + 1, ' ')), HasSubstr("over 16 MiB"));
  const TempDir folder;
  write_file(folder.path() / "elsewhere", to_json(failed_check()));
  fs::create_symlink("elsewhere", folder.path() / "report.json");
  EXPECT_THAT(error_message([&] { read_json(folder.path() / "report.json"); }), HasSubstr("no plain file"));
}

TEST(JsonReader, AnyValueAnywhereIsRefusedOrFitsInAComment) {
  const Json sound = Json::parse(to_json(report_quoting("text")));
  const Json fields = sound.flatten();
  for (const auto& [pointer, unused] : fields.items()) {
    for (const Json& value : R"([null, true, 0, -1, 1e15, 1e300, "", "<img src=x>", [], {}])"_json) {
      Json json = sound;
      json[Json::json_pointer(pointer)] = value;
      std::string text;
      if (error_message([&] { text = to_markdown(read_text(json.dump())); }).starts_with("cannot use"))
        continue;
      text = replace_all(text, "```java\n<img src=x>\n```", "");  // where it is code
      EXPECT_THAT(text,
                  AllOf(SizeIs(AllOf(Gt(0), Le(most_markdown_bytes))), Not(ContainsRegex("[^`\\]<img"))))
          << pointer << " = " << value;
    }
  }
}

}  // namespace
}  // namespace joulegate::report
