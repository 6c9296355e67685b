// A report as people read it, before it is laid out. All its text is plain: each format escapes it.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"
#include "report/section.hpp"

namespace joulegate::report {

struct Document {
  Result result = Result::Pass;
  std::string headline;
  std::string reason;             // one sentence; may be empty
  std::vector<Section> sections;  // the most pressing first; none is empty
  bool is_in_doubt = false;       // it passes, but not all was judged: nothing may be green
};

Document outline(const Report& report);

}  // namespace joulegate::report
