#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "project/arg_line.hpp"
#include "project/properties_file.hpp"

namespace joulegate::project {
namespace {

using namespace ::testing;

TEST(SplitArguments, KeepsQuotedSpacesAndBackslashes) {
  EXPECT_THAT(split_arguments(" -Xmx1g\n\t-Da='b \"c\"' \"-Dpath=C:\\my files\" "),
              ElementsAre("-Xmx1g", "-Da=b \"c\"", "-Dpath=C:\\my files"));
}

TEST(ParseProperties, FollowsJavaUtilProperties) {
  EXPECT_THAT(parse_properties("# note\r\na = 1\\\r\n   2\n! note\nb\\:c:\\u00e9\\ud83d\\ude00\\t\nd e\nf"),
              ElementsAre(Pair("a", "12"), Pair("b:c", "é😀\t"), Pair("d", "e"), Pair("f", "")));
}

RC_GTEST_PROP(ParseProperties, ReadsBackAnEscapedEntry, ()) {
  const auto text = rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab =:#!\\")));
  const std::string key = "k" + *text;
  const std::string value = *text;
  const auto escaped = [](const std::string& plain) {
    std::string written;
    for (const char letter : plain) written += {'\\', letter};
    return written;
  };
  RC_ASSERT(parse_properties(escaped(key) + " = " + escaped(value) + "\n").at(key) == value);
}

}  // namespace
}  // namespace joulegate::project
