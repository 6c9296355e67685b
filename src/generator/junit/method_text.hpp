// Lays out one test method.
#pragma once

#include "generator/junit/draft.hpp"

namespace joulegate::generator {

// Each line starts with a line end, as a member of a SuiteFile does, and the first is empty. `index` is the
// test's, for the origins.
SourceFile method_text(const DraftTest& test, int index, TestFramework framework);
SourceFile fixture_method_text(const DraftTest& method, bool is_set_up, TestFramework framework);
SourceFile member_text(std::string_view text);

}  // namespace joulegate::generator
