// Makes text safe inside an element or a quoted attribute.
#pragma once

#include <string>
#include <string_view>

namespace joulegate::report {

std::string html_text(std::string_view text);

}  // namespace joulegate::report
