#include "jvm/records.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace joulegate::jvm {
namespace {

TEST(Records, AnyTextSurvivesALine) {
  EXPECT_TRUE(rc::check([] {
    const auto text = rc::gen::container<std::string>(rc::gen::elementOf(std::string("%25 09AD\t\n\r")));
    const auto fields = *rc::gen::nonEmpty(rc::gen::container<std::vector<std::string>>(text));
    const std::string line = record_line(fields);
    RC_ASSERT(line.find_first_of("\r\n") == line.size() - 1);
    RC_ASSERT(read_record(line).fields == fields);
  }));
}

TEST(Records, AFieldThatIsMissingIsEmptyOrZero) {
  const std::vector<Record> records = read_records("Picked up JAVA_TOOL_OPTIONS\n\nalone\t-12\n");
  ASSERT_EQ(records.size(), 2);
  EXPECT_EQ(records[0].number(0), 0);
  EXPECT_EQ(records[1].number(1), -12);
  EXPECT_EQ(records[1].number(2), 0);
  EXPECT_EQ(records[1].text(2), "");
}

}  // namespace
}  // namespace joulegate::jvm
