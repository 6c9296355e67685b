#include "compare/affected.hpp"

#include <gmock/gmock.h>

namespace joulegate::compare {
namespace {

using ::testing::ElementsAre;

TEST(Affected, AChangeReachesModulesDownstreamOnly) {
  const Project project{.modules = {{.id = "api"},
                                    {.id = "core", .depends_on = {"api"}},
                                    {.id = "web", .depends_on = {"core"}},
                                    {.id = "app", .depends_on = {"web"}},
                                    {.id = "other"}}};
  const std::vector<Affected> affected = affected_modules(project, {{"core", {"a.Foo"}}});
  ASSERT_EQ(affected.size(), 3);
  EXPECT_EQ(affected.back().module->id, "app");
  EXPECT_THAT(affected.back().changed_classes, ElementsAre("a.Foo"));
  EXPECT_EQ(affected_modules(project, {{"core"}}).size(), 1);
}

}  // namespace
}  // namespace joulegate::compare
