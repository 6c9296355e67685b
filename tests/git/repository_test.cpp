#include "git/repository.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

#include "helpers/error_message.hpp"
#include "helpers/git_checkout.hpp"

namespace joulegate::git {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using testing::error_message;
using testing::Files;
using testing::GitCheckout;
using ::testing::HasSubstr;
using testing::read_files;

std::vector<std::string> describe(const Diff& diff) {
  std::vector<std::string> lines;
  for (const FileChange& file : diff.files) {
    const std::string from = file.old_path == file.path ? "" : file.old_path.string() + " -> ";
    lines.push_back(std::string(1, "ACRD"[static_cast<int>(file.kind)]) + " " + from + file.path.string());
  }
  return lines;
}

std::string long_text(const std::string& word) {
  std::string text;
  for (int line = 0; line < 30; ++line) text += word + " " + std::to_string(line) + "\n";
  return text;
}

TEST(Repository, OpensFromASubfolderAndFromALinkedWorkTree) {
  const GitCheckout checkout;
  const std::string commit = checkout.commit({{"a/b/file", "x"}});
  EXPECT_EQ(Repository(checkout.root() / "a/b").root(), checkout.root());

  checkout.git({"worktree", "add", "--detach", checkout.outside("linked")});
  const Repository linked(checkout.outside("linked") / "a");
  EXPECT_EQ(linked.root(), checkout.outside("linked"));
  EXPECT_EQ(linked.head(), commit);
}

TEST(Repository, OpensWithTheExtensionsThatCheckoutsTurnOn) {
  const GitCheckout checkout;
  const std::string commit = checkout.commit({{"a/file", "x"}});
  checkout.git({"config", "core.repositoryFormatVersion", "1"});
  checkout.git({"config", "extensions.preciousObjects", "true"});
  checkout.git({"sparse-checkout", "set", "a"});
  EXPECT_EQ(Repository(checkout.root()).head(), commit);
}

TEST(Repository, SaysWhatIsMissing) {
  const GitCheckout checkout;
  EXPECT_THAT(error_message([&] { Repository(checkout.outside("")); }), HasSubstr("not in a git repository"));
  EXPECT_THAT(error_message([&] { Repository(checkout.root()).merge_base("main"); }),
              HasSubstr("no commit yet"));

  checkout.commit({{"a", "1"}});
  EXPECT_THAT(error_message([&] { Repository(checkout.root()).merge_base("mian"); }),
              AllOf(HasSubstr("\"mian\" is no branch"), HasSubstr("git fetch")));

  checkout.git({"clone", "--bare", ".", checkout.outside("bare")});
  EXPECT_THAT(error_message([&] { Repository(checkout.outside("bare")); }), HasSubstr("no work tree"));

  checkout.git({"checkout", "--orphan", "unrelated"});
  checkout.commit({{"b", "2"}});
  EXPECT_THAT(error_message([&] { Repository(checkout.root()).merge_base("main"); }),
              HasSubstr("no commit in common"));
}

TEST(Repository, FindsWhereHeadLeftTheBase) {
  const GitCheckout checkout;
  const std::string fork = checkout.commit({{"a", "1"}});
  checkout.commit({{"a", "later on main"}});
  checkout.git({"tag", "--annotate", "--message", "Release", "v1"});
  checkout.git({"checkout", "-b", "feature", fork});
  checkout.commit({{"b", "2"}});

  const Repository repository(checkout.root());
  EXPECT_EQ(repository.merge_base("main"), fork);
  EXPECT_EQ(repository.merge_base("v1"), fork);
  EXPECT_EQ(repository.default_base(), "main");
  EXPECT_EQ(repository.tree_id(fork), checkout.git({"rev-parse", fork + "^{tree}"}));

  checkout.git({"clone", ".", checkout.outside("clone")});
  EXPECT_EQ(Repository(checkout.outside("clone")).merge_base("main"), fork) << "it has only origin/main";
}

TEST(Repository, UsesAShallowCloneAsFarAsItGoes) {
  const GitCheckout checkout;
  checkout.commit({{"a", "0"}});
  checkout.commit({{"a", "1"}});
  const std::string fork = checkout.commit({{"a", "2"}});
  checkout.git({"checkout", "-b", "feature"});
  checkout.commit({{"a", "3"}});
  const auto clone = [&](const std::string& name, const std::string& depth, const std::string& branches) {
    checkout.git({"clone", depth, branches, "file://" + checkout.root().string(), checkout.outside(name)});
    return Repository(checkout.outside(name));
  };

  EXPECT_THAT(error_message([&] { clone("alone", "--depth=1", "--single-branch").merge_base("main"); }),
              AllOf(HasSubstr("not in this shallow clone"), HasSubstr("fetch-depth: 0")));
  EXPECT_EQ(clone("deep enough", "--depth=2", "--no-single-branch").merge_base("main"), fork);

  checkout.commit({{"a", "4"}});
  EXPECT_THAT(error_message([&] { clone("tips", "--depth=1", "--no-single-branch").merge_base("main"); }),
              HasSubstr("shallow clone ends before"));
}

TEST(Repository, DiffsToTheWorkTreeAndWritesNothing) {
  const GitCheckout checkout;
  const std::string base = checkout.commit({{".gitignore", "*.log\n"},
                                            {"committed", "1"},
                                            {"staged", "1"},
                                            {"edited", "1"},
                                            {"changed back", "1"},
                                            {"only untracked", "kept as it was"},
                                            {"deleted", long_text("deleted")},
                                            {"old/Name.java", long_text("moved")}});
  checkout.commit({{"committed", "2"}, {"changed back", "2"}});
  checkout.write({{"staged", "2"}, {"staged and removed", "2"}});
  checkout.git({"add", "--all"});
  checkout.git({"rm", "--cached", "only untracked"});
  checkout.write({{"edited", "2"},
                  {"changed back", "1"},
                  {"new/deep/ü.java", "new"},
                  {"ignored.log", "x"},
                  {"new/Name.java", long_text("moved") + "and edited\n"}});
  for (const char* file : {"deleted", "old/Name.java", "staged and removed"})
    fs::remove(checkout.root() / file);

  const Files before = read_files(checkout.root());
  const Repository repository(checkout.root());
  EXPECT_THAT(describe(repository.diff_to_work_tree(base)),
              ElementsAre("C committed", "D deleted", "C edited", "R old/Name.java -> new/Name.java",
                          "A new/deep/ü.java", "C staged"));
  repository.write_tree(base, checkout.outside("tree"));
  EXPECT_TRUE(read_files(checkout.root()) == before);
}

TEST(Repository, ReadsFilesOfACommit) {
  const GitCheckout checkout;
  const std::string bytes("a\0b", 3);
  const std::string commit = checkout.commit({{"pom.xml", bytes}, {"core/pom.xml", "old"}});
  checkout.commit({{"core/pom.xml", "new"}, {"later", ""}});

  const Repository repository(checkout.root());
  EXPECT_EQ(repository.read(commit, "./pom.xml"), bytes);
  EXPECT_EQ(repository.read(commit, "core/pom.xml"), "old");
  EXPECT_EQ(repository.read(commit, "later"), std::nullopt);
  EXPECT_EQ(repository.read(commit, "core"), std::nullopt);
  EXPECT_THAT(repository.find(commit, "pom.xml"), ElementsAre("core/pom.xml", "pom.xml"));
}

TEST(Repository, WritesATreeAsACheckoutWould) {
  const GitCheckout library;
  library.commit({{"Lib.java", "library"}});
  const GitCheckout checkout;
  const std::string digest(64, 'a');
  checkout.git({"-c", "protocol.file.allow=always", "submodule", "add", library.root(), "lib"});
  checkout.write(
      {{"mvnw", "#!/bin/sh\n"},
       {"empty", ""},
       {".gitattributes", "*.bat text eol=crlf\n"},
       {"a/run.bat", "one\r\ntwo\r\n"},
       {"large.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:" + digest + "\nsize 5\n"},
       {".git/lfs/objects/aa/aa/" + digest, "large"}});
  fs::permissions(checkout.root() / "mvnw", fs::perms::owner_all);
  fs::create_symlink("a/run.bat", checkout.root() / "link");

  const fs::path tree = checkout.outside("tree");
  const std::string commit = checkout.commit();
  Repository(checkout.root()).write_tree(commit, tree);

  EXPECT_EQ(read_file(tree / "a/run.bat"), "one\r\ntwo\r\n");
  EXPECT_EQ(read_file(tree / "lib/Lib.java"), "library");
  EXPECT_EQ(read_file(tree / "large.bin"), "large");
  EXPECT_EQ(read_file(tree / "empty"), "");
  EXPECT_EQ(fs::read_symlink(tree / "link"), "a/run.bat");
  EXPECT_NE(fs::status(tree / "mvnw").permissions() & fs::perms::owner_exec, fs::perms::none);
}

TEST(Repository, NeverIgnoresWhatItTracks) {
  const GitCheckout checkout;
  checkout.commit({{"kept.log", ""}, {"logs/kept", ""}});
  checkout.commit(
      {{".gitignore", "*.log\nlogs/\ncache/\n"}, {"other.log", ""}, {"cache/a", ""}, {"logs/b", ""}});

  const Repository repository(checkout.root());
  for (const char* path : {"other.log", "cache", "logs/b"}) EXPECT_TRUE(repository.ignores(path)) << path;
  for (const char* path : {"kept.log", "logs", ".gitignore"}) EXPECT_FALSE(repository.ignores(path)) << path;
  EXPECT_TRUE(repository.ignores("not/there/cache/"));
  EXPECT_THAT(repository.ignored_paths(), ElementsAre("cache", "logs/b", "other.log"));
}

// Everything that a check asks of a repository.
void expect_usable(const GitCheckout& checkout) {
  const std::string base = checkout.commit({{"a/file", "old"}, {"b/file", "same"}});
  checkout.git({"tag", "v1"});
  checkout.git({"checkout", "--quiet", "-b", "topic"});
  checkout.commit({{"a/file", "new"}});
  checkout.write({{"a/untracked", "x"}});
  const Files before = read_files(checkout.root());

  const Repository repository(checkout.root());
  EXPECT_EQ(repository.merge_base("main"), base);
  EXPECT_THAT(describe(repository.diff_to_work_tree(base)), ElementsAre("C a/file", "A a/untracked"));
  EXPECT_EQ(repository.read(base, "a/file"), "old");
  const fs::path copy = checkout.outside("copy");
  repository.write_tree(base, copy);
  EXPECT_EQ(read_files(copy), (Files{{"a/file", "old"}, {"b/file", "same"}}));
  repository.lend_history(base, copy);
  EXPECT_EQ(checkout.git({"-C", copy, "describe", "--tags", "--dirty"}), "v1");
  EXPECT_TRUE(repository.ignored_paths().empty());
  EXPECT_TRUE(read_files(checkout.root()) == before);
}

TEST(Repository, WorksWithSha256) { expect_usable(GitCheckout({"--object-format=sha256"})); }

TEST(Repository, WorksWithTheIndexFormatsOfLargeRepositories) {
  for (const char* key : {"feature.manyFiles", "core.splitIndex"}) {
    const GitCheckout checkout;
    checkout.git({"config", key, "true"});
    expect_usable(checkout);
  }
}

TEST(Repository, NamesAFormatThatThisGitDoesNotKnow) {
  const GitCheckout checkout;
  checkout.git({"config", "core.repositoryFormatVersion", "1"});
  checkout.git({"config", "extensions.ofTomorrow", "true"});
  EXPECT_THAT(error_message([&] { Repository(checkout.root()); }),
              AllOf(HasSubstr("A newer git made this checkout"), HasSubstr("oftomorrow")));
}

TEST(Repository, IgnoresTheVariablesThatAHookGets) {
  ::setenv("GIT_INDEX_FILE", "/nowhere/index", 1);
  ::setenv("GIT_WORK_TREE", "/nowhere", 1);
  expect_usable(GitCheckout());
  ::unsetenv("GIT_INDEX_FILE");
  ::unsetenv("GIT_WORK_TREE");
}

TEST(Repository, SeesNothingOfWhatASparseCheckoutLeavesOut) {
  for (const char* mode : {"--no-sparse-index", "--sparse-index"}) {
    const GitCheckout checkout;
    const std::string base = checkout.commit({{"in/edited", "1"},
                                              {"in/deleted", "2"},
                                              {"in/leaves", long_text("leaves")},
                                              {"out/pom.xml", "3"},
                                              {"out/gone/file", "4"},
                                              {"out/comes", long_text("comes")}});
    checkout.git({"rm", "--quiet", "in/deleted", "out/gone/file"});
    checkout.git({"mv", "in/leaves", "out/left"});
    checkout.git({"mv", "out/comes", "in/came"});
    checkout.commit({{"in/edited", "5"}, {"out/pom.xml", "6"}, {"out/new", "7"}});
    checkout.git({"sparse-checkout", "set", "--cone", mode, "in"});

    const Repository repository(checkout.root());
    EXPECT_THAT(describe(repository.diff_to_work_tree(base)),
                ElementsAre("A in/came", "D in/deleted", "C in/edited", "D in/leaves"));
    EXPECT_THAT(repository.find(base, "pom.xml"), ElementsAre());
    repository.write_tree(base, checkout.outside("tree"));
    EXPECT_EQ(read_files(checkout.outside("tree")),
              (Files{{"in/edited", "1"}, {"in/deleted", "2"}, {"in/leaves", long_text("leaves")}}));
  }
}

}  // namespace
}  // namespace joulegate::git
