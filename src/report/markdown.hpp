// report.md, which is also the pull request's comment.
#pragma once

#include <string>

#include "report/document.hpp"

namespace joulegate::report {

inline constexpr std::size_t most_markdown_bytes = 60'000;  // GitHub refuses a comment of over 65,536

// Text from the user's code stays text: it makes no markup, link or mention.
std::string to_markdown(const Report& report);
std::string to_markdown(const Document& document);

}  // namespace joulegate::report
