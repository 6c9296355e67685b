#include <gmock/gmock.h>

#include "helpers/joulegate.hpp"
#include "support/text.hpp"

namespace joulegate::testing {
namespace {

using namespace ::testing;

TEST(CommandLine, HelpAndVersionWriteNothing) {
  const TempDir folder;
  for (const auto& [line, answer] : Environment{{"--help", "changes"},
                                                {"check --help", "--no-comment"},
                                                {"generate -h", "--class-path"},
                                                {"init --help", "  joulegate init"},
                                                {"--version", "joulegate 0."}}) {
    const ProcessResult result = run_joulegate(split(line, ' '), folder.path());
    EXPECT_EQ(result.exit_code, 0) << line;
    EXPECT_THAT(result.output, HasSubstr(answer));
  }
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(CommandLine, AWrongCallGetsOneLineAndExitCodeTwo) {
  const TempDir folder;
  const std::map<std::string, std::string> calls = {
      {"", "no command was given"},
      {"chek", "Did you mean check?"},
      {"check --bse main", "Did you mean --base?"},
      {"check main", "unexpected argument main"},
      {"check --base", "--base"},
      {"--budget 5J check", "Put flags after the command"},
      {"check --budget 200", "--budget: wrong budget \"200\": it has no unit"},
      {"check --jobs 0", "from 1 to"},
      {"check -C nowhere", "cannot enter nowhere"},
      {"generate --class a.B --out o", "--class-path is required"},
      {"generate --class-path . --class a.B --out o --junit 3", "Write 4, or 5"},
      {"generate --class-path . --class a.B --out o --algorithm magic", "no algorithm magic"},
      {"generate --class-path . --class a/B.java --out o", "not the name of a class"},
      {"generate --class-path nowhere --class a.B --out o", "names nothing that exists"}};
  for (const auto& [line, message] : calls) {
    const ProcessResult result = run_joulegate(split(line, ' '), folder.path());
    EXPECT_EQ(result.exit_code, 2) << line;
    EXPECT_THAT(split(result.output, '\n'),
                ElementsAre(AllOf(StartsWith("joulegate: "), HasSubstr(message))));
  }
}

TEST(CommandLine, BashCompletesCommandsAndTheirFlags) {
  const TempDir folder;
  write_file(folder.path() / "script", run_joulegate({"completion", "bash"}, folder.path()).output);
  const auto complete = [&](const std::string& line) {
    const std::string script = "source ./script; COMP_WORDS=(" + line +
                               "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _joulegate; echo ${COMPREPLY[*]}";
    return run_process({.arguments = {"bash", "-c", script}, .directory = folder.path()}).output;
  };
  EXPECT_EQ(complete("joulegate ch"), "check changes\n");
  EXPECT_EQ(complete("joulegate -C shop check --no"), "--no-comment\n");
  EXPECT_EQ(complete("joulegate generate --no"), "\n");
}

TEST(CommandLine, PathsStartAtTheFolderOfC) {
  const TempDir folder;
  fs::create_directory(folder.path() / "inner");
  EXPECT_EQ(run_joulegate({"-C", "inner", "check", "--report-dir", "out"}, folder.path()).exit_code, 3);
  EXPECT_THAT(read_file(folder.path() / "inner/out/report.md"), HasSubstr("could not finish"));
}

}  // namespace
}  // namespace joulegate::testing
