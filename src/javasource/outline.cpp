#include "javasource/outline.hpp"

#include <algorithm>
#include <set>

#include "javasource/tokens.hpp"

namespace joulegate::javasource {
namespace {

// A member without its body, the head of a type, or the brace that ends one.
using Declaration = std::vector<std::string_view>;

bool has_word(const Declaration& declaration, std::string_view word) {
  return std::ranges::find(declaration, word) != declaration.end();
}

bool opens_type(const Declaration& head) {
  for (std::size_t at = 0; at + 1 < head.size(); ++at) {
    const bool is_keyword = head[at] == "class" || head[at] == "interface" || head[at] == "enum";
    const bool is_record =
        head[at] == "record" && at + 2 < head.size() && (head[at + 2] == "(" || head[at + 2] == "<");
    if ((is_keyword || is_record) && (at == 0 || head[at - 1] != ".")) return true;
  }
  return false;
}

std::vector<Declaration> outline_of(std::string_view source) {
  std::vector<Declaration> all(1);
  int parentheses = 0;
  int body_depth = 0;
  for (const Token& token : tokenize(source)) {
    if (token.kind == Token::Kind::Comment) continue;
    if (body_depth > 0) {
      body_depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
      continue;
    }
    parentheses += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    Declaration& open = all.back();
    open.push_back(token.text);
    if (parentheses > 0 || !(token.is(";") || token.is("{") || token.is("}"))) continue;
    if (token.is("{") && !opens_type(open)) body_depth = 1;
    // The default of an annotation's element, unlike a body, is for others to see.
    if (body_depth == 1 && open.size() > 2 && open[open.size() - 2] == "default") body_depth = 0;
    all.emplace_back();
  }
  return all;
}

bool is_import(const Declaration& declaration) {
  return !declaration.empty() && declaration.front() == "import";
}

// Takes all imports out, and returns those that can tell what one of `words` means.
std::set<Declaration> take_imports(std::vector<Declaration>& outline,
                                   const std::set<std::string_view>& words) {
  std::set<Declaration> imports;
  for (const Declaration& each : outline) {
    if (is_import(each) && each.size() > 2 && words.contains(each[each.size() - 2])) imports.insert(each);
  }
  std::erase_if(outline, is_import);
  return imports;
}

bool is_plain_and_private(const Declaration& member) {
  const bool is_constant = has_word(member, "static") && has_word(member, "final");
  const bool is_method = has_word(member, "(") && !has_word(member, "=");
  return member.front() == "private" && !has_word(member, "@") && !opens_type(member) &&
         (is_constant || is_method);
}

}  // namespace

bool keeps_outline(std::string_view before, std::string_view after, Additions allowed) {
  std::vector<Declaration> old = outline_of(before);
  std::vector<Declaration> now = outline_of(after);
  std::set<std::string_view> words = {"*"};
  for (const Declaration& each : old) {
    if (!is_import(each)) words.insert(each.begin(), each.end());
  }
  if (take_imports(old, words) != take_imports(now, words)) return false;
  auto next = old.begin();
  for (const Declaration& member : now) {
    if (next != old.end() && *next == member) {
      ++next;
    } else if (member.empty() || (allowed == Additions::Private && !is_plain_and_private(member))) {
      return false;
    }
  }
  return next == old.end();
}

}  // namespace joulegate::javasource
