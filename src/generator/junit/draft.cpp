#include "generator/junit/draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/junit/checksum.hpp"
#include "generator/junit/java_tree.hpp"
#include "generator/junit/method_text.hpp"
#include "generator/junit/suite_file.hpp"
#include "generator/junit/suppression.hpp"
#include "generator/junit/test_names.hpp"
#include "javasource/literals.hpp"
#include "model/generation.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

struct Piece {
  std::string name;  // of a generated test; empty for any other member
  SourceFile file;   // an origin for each line end in its text
  bool is_fixture_method = false;
};

SuiteFile empty_suite(const std::string& class_name, bool is_junit5) {
  const std::size_t dot = class_name.rfind('.');
  return {fmt::format("{}import {};\n\n"
                      "// {}. These tests record what the class does now, which may not be what it should.\n"
                      "{}\n// {}\n{}class {}{} {{",
                      dot == std::string::npos
                          ? ""
                          : "package " + javasource::ascii_name(class_name.substr(0, dot)) + ";\n\n",
                      is_junit5 ? "org.junit.jupiter.api.Test" : "org.junit.Test", suite_mark,
                      checksum_notice, fingerprint_key, is_junit5 ? "" : "public ",
                      javasource::ascii_name(class_name.substr(dot + 1)), suite_suffix),
          {},
          "\n}\n"};
}

// Indents new text as the stored members are.
SourceFile in_layout_of(const SuiteFile& stored, SourceFile file) {
  if (stored.members.empty()) return file;
  const std::string& model = stored.members[0].text;
  const std::size_t end = model.find_first_not_of(" \t\r\n");
  const std::size_t start = model.rfind('\n', end) + 1;
  if (start == 0 || start == end) return file;
  std::string text;
  for (std::size_t at = 0; at < file.text.size();) {
    const bool starts_line = file.text[at] == '\n';
    text += file.text[at++];
    for (; starts_line && file.text.compare(at, 4, "    ") == 0; at += 4)
      text += model.substr(start, end - start);
  }
  return {text, std::move(file.origins)};
}

SourceFile verbatim(const std::string& text, int test) {
  return {text, std::vector<SourceFile::Origin>(std::ranges::count(text, '\n'), {test})};
}

// A new test goes after the last one for the same method, or else where its name belongs.
void insert_in_order(std::vector<Piece>& pieces, Piece piece) {
  const std::string group = tested_call(piece.name);
  const auto last_where = [&](const auto& holds) {
    return std::find_if(pieces.rbegin(), pieces.rend(), [&](const Piece& other) {
      return !other.name.empty() && holds(tested_call(other.name));
    });
  };
  const auto rank = [](const std::string& call) { return std::pair(!call.starts_with("new"), call); };
  auto before = last_where([&](const std::string& other) { return other == group; });
  if (before == pieces.rend())
    before = last_where([&](const std::string& other) { return rank(other) < rank(group); });
  const auto first_test =
      std::ranges::find_if(pieces, [](const Piece& other) { return !other.name.empty(); });
  pieces.insert(before != pieces.rend() ? before.base() : first_test, std::move(piece));
}

// Whether the tokens stand somewhere in the pieces, in a row.
bool is_mentioned(const std::vector<Piece>& pieces, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(pieces, [&](const Piece& piece) {
    const std::vector<Token> tokens = javasource::tokenize(piece.file.text);
    return !std::ranges::search(tokens, words, {}, &Token::text).empty();
  });
}

// A field of the old fixture stays if a member of the user's names it.
std::vector<Piece> new_fixture(const Draft& draft, const SuiteFile& stored, TestFramework framework) {
  std::vector<Piece> users;
  for (const SuiteMember& member : stored.members) {
    if (!member.is_ours()) users.push_back({"", {member.text}});
  }
  const auto is_users = [&](const std::string& name) {
    return std::ranges::any_of(
        stored.members, [&](const SuiteMember& member) { return !member.is_ours() && member.name == name; });
  };
  std::vector<std::string> fields = draft.fields;
  std::erase_if(fields, [&](const std::string& field) {
    const std::size_t start = field.rfind(' ') + 1;
    return is_users(field.substr(start, field.size() - start - 1));
  });
  for (const SuiteMember& member : stored.members) {
    const auto declares_it = [&](const std::string& field) {
      return field.ends_with(" " + member.name + ";");
    };
    if (member.is_fixture && member.text.ends_with(';') && is_mentioned(users, {member.name}) &&
        std::ranges::none_of(fields, declares_it))
      fields.emplace_back(trim(member.text));
  }
  std::vector<Piece> pieces;
  if (!fields.empty()) pieces.push_back({"", in_layout_of(stored, member_text(join(fields, "\n")))});
  for (const DraftTest* method : {&draft.set_up, &draft.tear_down}) {
    if (method->steps.empty() || is_users(method->name)) continue;
    const bool is_before = method == &draft.set_up;
    pieces.push_back({"", in_layout_of(stored, fixture_method_text(*method, is_before, framework)), true});
  }
  return pieces;
}

void add_helpers(std::vector<Piece>& pieces, const SuiteFile& stored, TestFramework framework) {
  const auto lacks = [&](std::string_view name) {
    return std::ranges::count(stored.members, name, &SuiteMember::name) == 0;
  };
  std::vector<Piece> ours;
  std::ranges::copy_if(pieces, std::back_inserter(ours),
                       [](const Piece& piece) { return !piece.name.empty() || piece.is_fixture_method; });
  if (lacks(inject_name) &&
      (is_mentioned(ours, {";", inject_name, "("}) || is_mentioned(ours, {"{", inject_name, "("})))
    pieces.push_back({"", member_text(inject_method)});
  if (lacks(fake_name) && is_mentioned(ours, {fake_name, ".", "of"}))
    pieces.push_back({"", member_text(fake_class)});
  if (lacks(folder_field) && is_mentioned(ours, {folder_field}))
    pieces.insert(pieces.begin(),
                  {"", member_text(framework == TestFramework::JUnit5 ? junit5_folder : junit4_folder)});
}

std::vector<Piece> pieces_of(const Draft& draft, const SuiteFile& stored, TestFramework framework) {
  std::vector<Piece> pieces =
      draft.replaces_fixture ? new_fixture(draft, stored, framework) : std::vector<Piece>{};
  std::vector<bool> is_placed(draft.tests.size());
  for (const SuiteMember& member : stored.members) {
    const auto test = std::ranges::find_if(draft.tests, [&](const DraftTest& each) {
      return member.is_generated && (each.is_stored() ? each.name : each.replaces) == member.name;
    });
    const auto index = static_cast<int>(test - draft.tests.begin());
    if (member.is_fixture ? !draft.replaces_fixture : !member.is_generated)
      pieces.push_back({"", verbatim(member.text, -1)});
    if (test == draft.tests.end()) continue;
    pieces.push_back(
        {test->name, test->is_stored()
                         ? verbatim(with_suppressed(member.text, test->suppressed_warnings), index)
                         : in_layout_of(stored, method_text(*test, index, framework))});
    is_placed[index] = true;
  }
  for (int index = 0; index < static_cast<int>(draft.tests.size()); ++index) {
    const DraftTest& test = draft.tests[index];
    if (!is_placed[index] && !test.is_stored())
      insert_in_order(pieces, {test.name, in_layout_of(stored, method_text(test, index, framework))});
  }
  add_helpers(pieces, stored, framework);
  return pieces;
}

// Imports that nothing uses go, as their class may be gone. New ones go in order, static ones first.
void update_imports(SuiteFile& file, const std::set<std::string>& offered,
                    const std::set<std::string_view>& words) {
  const auto is_linked = [&](const std::string& name) {
    return std::ranges::any_of(words, [&](std::string_view word) {
      return word.starts_with("/**") && word.find(name.substr(name.rfind('.') + 1)) != std::string_view::npos;
    });
  };
  const auto is_used = [&](std::string_view name) {
    return name.ends_with('*') || words.contains(name.substr(name.rfind('.') + 1));
  };
  const auto line_of = [](const std::string& name) { return "import " + name + ";\n"; };
  std::string& head = file.head;
  for (const std::string& name : offered) {
    const std::vector<std::string> present = file.imports();
    if (!is_used(name) || std::ranges::count(present, name) > 0) continue;
    const bool is_static = name.starts_with("static ");
    std::size_t place = std::string::npos;
    for (const std::string& other : present) {
      const std::size_t at = head.find(line_of(other));
      if (at == std::string::npos || other.starts_with("static ") != is_static) continue;
      if (place == std::string::npos || other < name) place = at + (other < name ? line_of(other).size() : 0);
    }
    const bool starts_block = place == std::string::npos;
    if (starts_block) place = head.rfind('\n', std::min(head.find("\nimport "), head.find(suite_mark))) + 1;
    if (starts_block && head.starts_with("import ")) place = 0;
    head.insert(place, line_of(name) + (starts_block ? "\n" : ""));
  }
  for (const std::string& name : file.imports()) {
    if (!is_used(name) && !is_linked(name)) head = replace_all(head, line_of(name), "");
  }
}

void add_checksum_notice(SuiteFile& file) {
  if (const std::size_t former = file.head.find(former_notice); former != std::string::npos) {
    file.head.replace(former, former_notice.size(), checksum_notice);
  } else {
    file.head.insert(file.head.rfind('\n', file.head.find(fingerprint_key)) + 1,
                     std::string(checksum_notice) + "\n");
  }
}

void set_fingerprint(SuiteFile& file, const std::string& fingerprint) {
  const std::size_t key = file.head.find(fingerprint_key);
  if (key != std::string::npos) {
    file.head.replace(key + fingerprint_key.size(), file.fingerprint().size(), fingerprint);
  } else {
    file.head.insert(file.head.rfind('\n', file.head.rfind("class ")) + 1,
                     fmt::format("// {}{}\n", fingerprint_key, fingerprint));
  }
}

void add_checksums(std::vector<Piece>& pieces, const std::string& subject) {
  for (auto& [name, file, is_fixture_method] : pieces) {
    if (name.empty() && !is_fixture_method) continue;
    file.text = with_checksum(file.text, subject);
    // The comment stands before the test's steps, so lines come and go at the front.
    std::vector<SourceFile::Origin>& origins = file.origins;
    const SourceFile::Origin whole{origins.empty() ? -1 : origins.back().test};
    std::ranges::reverse(origins);
    origins.resize(std::ranges::count(file.text, '\n'), whole);
    std::ranges::reverse(origins);
  }
}

SourceFile joined(SuiteFile file, const std::vector<Piece>& pieces, std::set<std::string> imports,
                  bool is_junit5) {
  const bool has_crlf = file.head.find("\r\n") != std::string::npos;
  SourceFile body;
  for (const Piece& piece : pieces) {
    const bool is_new = piece.file.text.find('\r') == std::string::npos;
    body.text += has_crlf && is_new ? replace_all(piece.file.text, "\n", "\r\n") : piece.file.text;
    body.origins.insert(body.origins.end(), piece.file.origins.begin(), piece.file.origins.end());
  }
  body.text += file.tail;

  file.head = replace_all(file.head, "\r\n", "\n");
  // What follows the imports in the head, such as an annotation, uses some of them too.
  const std::string rest =
      file.head.substr(file.head.find(';', file.head.rfind("\nimport ")) + 1) + body.text + " Test";
  std::set<std::string_view> words;
  for (const Token& token : javasource::tokenize(rest)) words.insert(token.text);
  if (words.contains(folder_field))
    imports.insert(is_junit5 ? "org.junit.jupiter.api.io.TempDir" : "org.junit.rules.TemporaryFolder");
  for (const std::string_view mark : {"Before", "After"}) {
    const std::string annotation = fmt::format("{}{}", mark, is_junit5 ? "Each" : "");
    if (body.text.find("@" + annotation) != std::string::npos &&
        std::ranges::any_of(pieces, &Piece::is_fixture_method))
      imports.insert((is_junit5 ? "org.junit.jupiter.api." : "org.junit.") + annotation);
  }
  for (const std::string_view name : javasource::assertion_methods(javasource::AssertionStyle::JUnit)) {
    const bool is_present = std::ranges::any_of(file.imports(), [&](const std::string& other) {
      return other.ends_with(fmt::format(".{}", name)) || other.ends_with("Assert.*") ||
             other.ends_with("jupiter.api.Assertions.*");
    });
    if (!is_present)
      imports.insert(fmt::format("static {}.{}",
                                 is_junit5 ? "org.junit.jupiter.api.Assertions" : "org.junit.Assert", name));
  }
  update_imports(file, imports, words);

  SourceFile result{has_crlf ? replace_all(file.head, "\n", "\r\n") : file.head};
  result.origins.resize(std::ranges::count(file.head, '\n') + 1);
  result.origins.insert(result.origins.end(), body.origins.begin(), body.origins.end());
  result.text += body.text;
  return result;
}

}  // namespace

SourceFile assemble(const Draft& draft, TestFramework framework, const std::string& fingerprint) {
  const bool is_junit5 = framework == TestFramework::JUnit5;
  SuiteFile file = draft.stored.empty() ? empty_suite(draft.class_name, is_junit5) : read_suite(draft.stored);
  for (SuiteMember& member : file.members) member.is_generated &= !draft.users_tests.contains(member.name);
  std::vector<Piece> pieces = pieces_of(draft, file, framework);
  set_fingerprint(file, fingerprint);
  if (!file.has_checksum_notice()) {
    SourceFile unmarked = joined(file, pieces, draft.imports, is_junit5);
    if (unmarked.text == draft.stored) return unmarked;
    add_checksum_notice(file);
  }
  add_checksums(pieces, file.subject());
  return joined(file, pieces, draft.imports, is_junit5);
}

}  // namespace joulegate::generator
