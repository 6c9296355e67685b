#include "bytecode/class_file.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "bytecode/attributes.hpp"
#include "bytecode/class_path.hpp"
#include "bytecode/control_flow.hpp"
#include "helpers/error_message.hpp"
#include "helpers/javac.hpp"
#include "jvm/jdk.hpp"

namespace joulegate::bytecode {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string jdk_class(const std::string& name) {
  return open_jdk_classes(jvm::find_jdk().home)->read(name).value_or("");
}

void read_all_of(std::string_view bytes) {
  const ClassFile file = read_class(bytes);
  inner_classes(file);
  bootstrap_methods(file);
  for (const Member& method : file.methods) {
    if (const auto code = read_code(file, method)) control_flow(*code);
  }
}

TEST(ClassFile, CodeSurvivesBeingWrittenAndReadAgain) {
  ClassFile file = read_class(jdk_class("java/util/regex/Pattern"));
  std::size_t instructions = 0;
  for (Member& method : file.methods) {
    const auto before = read_code(file, method);
    if (!before) continue;
    method.attributes = {write_code(*before, file.pool)};
    const Code after = read_code(file, method).value_or(Code{});
    ASSERT_EQ(after.instructions.size(), before->instructions.size()) << method.name;
    EXPECT_EQ(after.frames.size(), before->frames.size());
    for (std::size_t i = 0; i < after.instructions.size(); ++i, ++instructions) {
      const Instruction& a = after.instructions[i];
      const Instruction& b = before->instructions[i];
      ASSERT_EQ(std::tuple(a.op, a.operand, a.targets(), a.line),
                std::tuple(b.op, b.operand, b.targets(), b.line));
    }
  }
  EXPECT_GT(instructions, 3000U);
  EXPECT_EQ(read_class(write_class(file)).methods.size(), file.methods.size());
}

TEST(ClassFile, EveryTruncationIsAFormatError) {
  const std::string bytes = jdk_class("java/util/Optional");
  for (std::size_t size = 0; size < bytes.size(); size += 7)
    EXPECT_THROW(read_class(bytes.substr(0, size)), FormatError);
}

RC_GTEST_PROP(ClassFile, DamageGivesAFormatErrorOrNothing, ()) {
  std::string bytes = jdk_class("java/util/StringTokenizer");
  RC_ASSERT(!bytes.empty());
  for (int count = 0; count < 3; ++count) {
    bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] =
        *rc::gen::arbitrary<char>();
  }
  try {
    read_all_of(bytes);
  } catch (const FormatError& error) {
    RC_ASSERT(!std::string_view(error.what()).empty());
  }
}

TEST(ControlFlow, FindsWhatEachBlockDependsOn) {
  const TempDir classes;
  testing::compile_java({{"Fee.java", R"(class Fee {
    static int of(int age) { if (age < 18) { if (age < 3) return 0; age = 5; } return age; }
    class Inner {} })"}},
                        classes.path());
  ClassPath path({classes.path()});
  const ClassFile& file = *path.find("Fee");
  const ControlFlow flow = control_flow(read_code(file, *file.method("of", "(I)I")).value_or(Code{}));

  ASSERT_EQ(flow.blocks.size(), 5U);
  EXPECT_THAT(flow.blocks[0].controllers, ElementsAre());
  EXPECT_THAT(flow.blocks[2].controllers, ElementsAre(Edge{1, 2}));
  EXPECT_THAT(flow.blocks[4].controllers, ElementsAre(Edge{0, 4}, Edge{1, 3}));
  EXPECT_EQ(path.with_nested(file).size(), 2U);
}

TEST(ClassPath, NamesABrokenFile) {
  const TempDir folder;
  write_file(folder.path() / "a/Broken.class", "\xCA\xFE\xBA\xBE");
  write_file(folder.path() / "bad.jar", "not a zip");
  ClassPath path({folder.path()});
  EXPECT_THAT(testing::error_message([&] { path.find("a/Broken"); }), HasSubstr("a/Broken.class"));
  EXPECT_EQ(path.find("a/Missing"), nullptr);
  EXPECT_THAT(testing::error_message([&] { open_classes(folder.path() / "bad.jar"); }), HasSubstr("bad.jar"));
}

}  // namespace
}  // namespace joulegate::bytecode
