// The joules of one run on each side, obtained so that the two can be set against each other.
#pragma once

#include "compare/like_for_like.hpp"

namespace joulegate::compare {

// Takes the failed tests out of counted runs. Unless both sides ran all their tests in this job, head's
// joules become the base's, scaled by the counted work. If only the base was counted, it is left without
// joules.
void make_joules_comparable(BaseRun& base, const TestRun& on_head, HeadRun& head);

}  // namespace joulegate::compare
