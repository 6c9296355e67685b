#include <gmock/gmock.h>

#include "helpers/git_checkout.hpp"
#include "helpers/pom.hpp"
#include "jvm/jdk.hpp"
#include "project/build.hpp"

namespace joulegate::project {
namespace {

using namespace ::testing;
using namespace joulegate::testing;

// web needs shop, which needs core. docs reads a folder of shop's, and other stands alone.
class Selection : public Test {
 protected:
  Selection() {
    for (const auto& [name, needs] :
         Files{{"core", ""}, {"shop", "core"}, {"web", "shop"}, {"docs", ""}, {"other", ""}}) {
      const Pom pom{
          .artifact = name,
          .dependencies = needs.empty() ? "" : dependency("test:" + needs + ":1"),
          .build = name == "docs"
                       ? "<resources><resource><directory>../shop/texts</directory></resource></resources>"
                       : ""};
      checkout.write({{name + "/pom.xml", pom.text()},
                      {name + "/src/main/java/" + name + ".java", "class " + name + " {}"},
                      {name + "/src/test/java/Check.java", "class Check {}"}});
      modules += "<module>" + name + "</module>";
    }
    commit = checkout.commit(
        {{"pom.xml",
          Pom{.artifact = "top", .more = "<packaging>pom</packaging><modules>" + modules + "</modules>"}
              .text()}});
  }

  BuildRequest request(const std::vector<fs::path>& changed) const {
    return {.directory = checkout.root(),
            .jdk = jvm::find_jdk(),
            .state_dir = checkout.outside("state"),
            .changed = changed};
  }
  Build head(const std::vector<fs::path>& changed) const {
    return build_head(git::Repository(checkout.root()), request(changed), {});
  }
  BaseBuild base(const std::vector<fs::path>& changed) const {
    return build_base(git::Repository(checkout.root()), commit, request(changed), {});
  }

  static std::set<std::string> ids(const Build& build) {
    std::set<std::string> all;
    for (const Module& module : build.project.modules) all.insert(module.id);
    return all;
  }

  GitCheckout checkout;
  std::string modules;
  std::string commit;
};

TEST_F(Selection, BuildsWhatDependsOnTheChangeAndOnlyTheClassesOfWhatThatNeeds) {
  const Build build = head({"shop/src/main/java/shop.java"});
  EXPECT_THAT(ids(build), ElementsAre("test:shop", "test:web"));
  EXPECT_TRUE(build.project.is_partial);
  const fs::path& root = build.project.build_root;
  EXPECT_TRUE(fs::exists(root / "core/target/classes/core.class"));
  EXPECT_FALSE(fs::exists(root / "core/target/test-classes/Check.class"));
  EXPECT_FALSE(fs::exists(root / "other/target"));
}

TEST_F(Selection, FollowsAFolderThatAnotherModuleReads) {
  EXPECT_THAT(ids(head({"shop/texts/terms.txt"})), ElementsAre("test:docs", "test:shop", "test:web"));
}

TEST_F(Selection, AFileOutsideTheModulesAffectsAll) {
  const Build build = head({"web/pom.xml", ".mvn/jvm.config"});
  EXPECT_THAT(ids(build), SizeIs(5));
  EXPECT_FALSE(build.project.is_partial);
}

TEST_F(Selection, AWholeBaseServesAnyChangeButAPartOnlyItsOwn) {
  EXPECT_FALSE(base({"web"}).from_cache);
  EXPECT_TRUE(base({"web"}).from_cache);
  EXPECT_FALSE(base({}).from_cache);
  EXPECT_TRUE(base({"other"}).from_cache);
}

}  // namespace
}  // namespace joulegate::project
