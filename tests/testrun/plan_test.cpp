#include "testrun/plan.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace joulegate::testrun {
namespace {

TEST(Plans, SplitAmongJvmsKeepEachClassOnceAndInItsPlan) {
  EXPECT_TRUE(rc::check([] {
    std::vector<Plan> plans(2);
    for (int name = *rc::gen::inRange(0, 9); name > 0; --name)
      plans.at(*rc::gen::inRange(0, 2)).classes.push_back({std::to_string(name)});
    const auto most = *rc::gen::inRange<std::size_t>(0, 4);
    std::vector<Plan> together(2);
    for (const std::vector<Plan>& share : split_among_jvms(plans, most)) {
      RC_ASSERT(most == 0 || joined(share).classes.size() <= most);
      for (std::size_t index = 0; index < 2; ++index)
        together[index] = joined({together[index], share.at(index)});
    }
    for (std::size_t index = 0; index < 2; ++index) RC_ASSERT(together[index].text() == plans[index].text());
  }));
}

}  // namespace
}  // namespace joulegate::testrun
