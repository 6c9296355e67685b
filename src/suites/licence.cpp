#include "suites/licence.hpp"

#include "config/spelling.hpp"
#include "model/generation.hpp"
#include "support/text.hpp"

namespace joulegate::suites {
namespace {

std::string leading_comment(std::string_view text) {
  if (text.starts_with("/*")) {
    const std::size_t end = text.find("*/", 2);
    return end == std::string_view::npos ? "" : std::string(text.substr(0, end)) + "*/\n";
  }
  std::size_t end = 0;
  while (text.substr(end).starts_with("//") && text.find('\n', end) != std::string_view::npos)
    end = text.find('\n', end) + 1;
  return std::string(text.substr(0, end));
}

// The compiler reads a Unicode escape first, so one could end the comment where we do not see it.
bool may_hide_code(const std::string& comment) {
  return comment.find("\\u") != std::string::npos || comment.find('\r') != std::string::npos;
}

}  // namespace

std::string licence_comment(std::string_view source) {
  const std::string text = replace_all(trim(source), "\r\n", "\n");
  const std::string comment = leading_comment(text);
  const auto mentions = [lower = config::lower_case(comment)](std::string_view word) {
    return lower.find(word) != std::string::npos;
  };
  const bool is_licence = mentions("licen") || mentions("copyright");
  if (!is_licence || may_hide_code(comment) || comment.find(suite_mark) != std::string::npos) return "";
  return text.starts_with(comment + "\n") ? comment + "\n" : comment;
}

}  // namespace joulegate::suites
