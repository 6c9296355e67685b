#include "generator/junit/checksum.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace joulegate::generator {
namespace {

constexpr std::string_view checksum_key = "joulegate: checksum ";
constexpr std::size_t checksum_digits = 8;

std::string_view comment_words(const Token& token) {
  return token.kind == Token::Kind::Comment ? trim(token.text.substr(2)) : "";
}

bool is_one_line_string(std::string_view word) {
  return word.size() >= 2 && word.starts_with('"') && !word.starts_with(R"(""")");
}

// Undoes what formatters do besides moving white space: they cut long strings in two, put a comma after an
// array's last element, and take the parentheses from a lambda's only parameter.
void add_plain_word(std::vector<std::string>& words, std::string_view word) {
  const auto last = [&](std::size_t back) -> std::string_view {
    return back <= words.size() ? std::string_view(words[words.size() - back]) : "";
  };
  if (is_one_line_string(word) && last(1) == "+" && is_one_line_string(last(2))) {
    words.pop_back();
    words.back().pop_back();
    words.back() += word.substr(1);
    return;
  }
  if (word == "}" && last(1) == ",") words.pop_back();
  if (word == ">" && last(1) == "-" && !last(2).empty() && last(2) != ")") {
    words.insert(words.end() - 2, "(");
    words.insert(words.end() - 1, ")");
  }
  words.emplace_back(word);
}

}  // namespace

bool is_checksum(const Token& token) {
  const std::string_view words = comment_words(token);
  return words.starts_with(checksum_key) && words.size() == checksum_key.size() + checksum_digits;
}

std::set<std::string> stated_checksums(std::string_view source) {
  std::set<std::string> checksums;
  for (const Token& token : javasource::tokenize(source)) {
    if (is_checksum(token)) checksums.emplace(comment_words(token).substr(checksum_key.size()));
  }
  return checksums;
}

std::string plain_form(std::string_view member) {
  std::vector<std::string> words;
  for (const Token& token : javasource::tokenize(member)) {
    // Clean-up rules add and remove these modifiers. The comment is the writer's own, in an empty catch.
    const bool is_idle = token.is("final") || token.is("public") || comment_words(token) == "expected";
    if (!is_idle && !is_checksum(token)) add_plain_word(words, token.text);
  }
  return join(words, "\n");
}

std::string checksum_of(std::string_view member, std::string_view subject) {
  const std::uint64_t hash =
      stable_hash(replace_all(plain_form(member), fmt::format("\n{}\n", subject), "\n#\n"));
  return fmt::format("{:08x}", static_cast<std::uint32_t>(hash ^ (hash >> 32)));
}

std::string with_checksum(std::string_view member, std::string_view subject) {
  const std::string checksum = checksum_of(member, subject);
  if (stated_checksums(member) == std::set{checksum}) return std::string(member);
  std::string text;
  std::size_t done = 0;
  for (const Token& token : javasource::tokenize(member)) {
    if (!is_checksum(token)) continue;
    const auto start = static_cast<std::size_t>(token.text.begin() - member.begin());
    text += member.substr(done, start - done);
    done = std::min(member.find_first_not_of(" \t\r\n", start + token.text.size()), member.size());
  }
  text += member.substr(done);
  const std::size_t first = std::min(text.find_first_not_of(" \t\r\n"), text.size());
  const std::size_t line = text.rfind('\n', first) + 1;
  return text.insert(first, fmt::format("// {}{}{}\n{}", checksum_key, checksum,
                                        text.find("\r\n") != std::string::npos ? "\r" : "",
                                        text.substr(line, first - line)));
}

}  // namespace joulegate::generator
