#include "generator/junit/suite_file.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "bytecode/bytes.hpp"
#include "generator/junit/checksum.hpp"
#include "generator/junit/unmarked_tests.hpp"
#include "javasource/parser.hpp"
#include "model/generation.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

using bytecode::FormatError;

// Parentheses count too, for the braces in an annotation's arguments.
int nesting_change(const Token& token) {
  return token.is("{") || token.is("(") ? 1 : token.is("}") || token.is(")") ? -1 : 0;
}

SuiteFile cut(std::string_view source) {
  const std::vector<Token> tokens = javasource::tokenize(source);
  const auto end_of = [&](const Token& token) {
    return static_cast<std::size_t>(token.text.end() - source.begin());
  };
  SuiteFile file;
  std::size_t done = 0;
  int depth = 0;
  SuiteMember member;
  bool is_field = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    depth += nesting_change(token);
    if (file.head.empty()) {
      if (depth == 1 && token.is("{")) file.head = source.substr(0, done = end_of(token));
      continue;
    }
    if (depth == 0) {
      file.tail = source.substr(done);
      return file;
    }
    if (depth == 1 && !is_field &&
        (token.is("=") || (token.is(";") && tokens[i - 1].kind == Token::Kind::Word)))
      member.name = tokens[i - 1].text;
    is_field |= depth == 1 && token.is("=");
    if (depth == 1 && i > 0 && tokens[i - 1].is("class") && token.kind == Token::Kind::Word)
      member.name = token.text;
    const bool names_method =
        depth == 2 && token.is("(") && !is_field && !tokens[i - std::min<std::size_t>(i, 2)].is("@");
    if (names_method) member.name = tokens[i - 1].text;
    const bool ends_member = token.is(";") || (token.is("}") && !is_field);
    if (depth != 1 || !ends_member) continue;
    std::size_t end = end_of(token);
    // A comment on the member's last line is its own.
    if (i + 1 < tokens.size() && tokens[i + 1].kind == Token::Kind::Comment &&
        source.find('\n', end) >= end_of(tokens[i + 1])) {
      end = end_of(tokens[++i]);
    }
    member.text = source.substr(done, end - done);
    file.members.push_back(std::exchange(member, {}));
    done = end;
    is_field = false;
  }
  throw FormatError("its braces do not match; mend the file, or delete it to get a new one");
}

// The fields have no checksums. One is the generator's while it is bare, and its set-up fills it.
void recognise_fixture(std::vector<SuiteMember>& members) {
  for (SuiteMember& member : members) {
    if (!member.is_generated || (member.name != set_up_name && member.name != tear_down_name)) continue;
    member.is_generated = false;
    member.is_fixture = true;
  }
  const auto set_up = std::ranges::find(members, set_up_name, &SuiteMember::name);
  if (set_up == members.end() || !set_up->is_fixture) return;
  for (SuiteMember& member : members)
    member.is_fixture |= set_up->fills(member.name) && javasource::parse_field(plain_form(member.text));
}

// Where both sides of a merge gave the class a dependency, git adds the lines for the one to the other's
// set-up.
bool is_mixed_set_up(const SuiteMember& member, const std::string& subject) {
  constexpr std::size_t most_lines = 200;
  const std::vector<std::string> lines =
      member.name == set_up_name ? split(member.text, '\n') : std::vector<std::string>{};
  const auto wires = [](const std::string& line) {
    return line.find(" = mock(") != std::string::npos || line.find(" = Fake.of(") != std::string::npos ||
           trim(line).starts_with("inject(");
  };
  const std::set<std::string> stated = stated_checksums(member.text);
  for (std::size_t first = 0; first < lines.size() && lines.size() <= most_lines; ++first) {
    for (std::size_t last = first; last < lines.size() && wires(lines[last]); ++last) {
      const std::string rest =
          join(std::span(lines).first(first), "\n") + "\n" + join(std::span(lines).subspan(last + 1), "\n");
      if (stated.contains(checksum_of(rest, subject))) return true;
    }
  }
  return false;
}

// A checksum counts wherever it stands, as a merge or a test typed in between may have parted it from its
// own.
SuiteFile read_one_side(std::string_view source, const std::set<std::string>& checksums, bool is_conflict) {
  SuiteFile file = cut(source);
  const std::string subject = file.subject();
  for (SuiteMember& member : file.members) {
    member.is_generated = checksums.contains(checksum_of(member.text, subject));
    if (member.is_generated || !is_conflict || !is_mixed_set_up(member, subject)) continue;
    member.is_generated = true;
    member.text = with_checksum(member.text, subject);
  }
  recognise_fixture(file.members);
  // Where one side of a conflict is from before checksums, the other's stand in the lines that both share.
  const bool predates_checksums = !file.has_checksum_notice() &&
                                  (checksums.empty() || file.head.find(former_notice) != std::string::npos);
  if (predates_checksums) recognise_unmarked_tests(file.members);
  return file;
}

// The file as one side of a merge had it.
std::string side_of(std::string_view source, bool is_ours) {
  enum class Part { Both, Ours, Base, Theirs } part = Part::Both;
  std::string text;
  while (!source.empty()) {
    const std::string_view line = source.substr(0, std::min(source.find('\n'), source.size()) + 1);
    source.remove_prefix(line.size());
    const Part before = part;
    if (part == Part::Both && line.starts_with("<<<<<<< ")) part = Part::Ours;
    if (part == Part::Ours && line.starts_with("|||||||")) part = Part::Base;
    if ((part == Part::Ours || part == Part::Base) && line.starts_with("=======")) part = Part::Theirs;
    if (part == Part::Theirs && line.starts_with(">>>>>>> ")) part = Part::Both;
    if (part == before && (part == Part::Both || part == (is_ours ? Part::Ours : Part::Theirs))) text += line;
  }
  return text;
}

[[noreturn]] void refuse_conflict() {
  throw FormatError("it has a merge conflict in code that joulegate did not write; resolve that first");
}

// Without the imports and the generator's own comments, which are mended by themselves.
std::vector<std::string_view> own_words(std::string_view text) {
  std::vector<std::string_view> words;
  bool is_import = false;
  for (const Token& token : javasource::tokenize(text)) {
    is_import |= token.is("import");
    const bool is_mended = is_import || is_checksum(token) || token.is(checksum_notice) ||
                           token.is(former_notice) ||
                           token.text.find(fingerprint_key) != std::string_view::npos;
    if (!is_mended) words.push_back(token.text);
    is_import &= !token.is(";");
  }
  return words;
}

bool has_all_of(std::string_view text, std::string_view part) {
  const std::vector<std::string_view> wanted = own_words(part);
  std::size_t found = 0;
  for (const std::string_view word : own_words(text))
    found += found < wanted.size() && word == wanted[found] ? 1 : 0;
  return found == wanted.size();
}

// Leaves in `ours` the text that only adds to the other.
void take_fuller(std::string& ours, std::string& theirs) {
  if (!has_all_of(ours, theirs)) std::swap(ours, theirs);
  if (!has_all_of(ours, theirs)) refuse_conflict();
}

void add_other_side(SuiteFile& file, SuiteFile other) {
  take_fuller(file.head, other.head);
  take_fuller(file.tail, other.tail);
  std::map<std::string, std::size_t> places;  // by text
  std::set<std::string> names;
  for (std::size_t i = 0; i < file.members.size(); ++i) {
    const SuiteMember& member = file.members[i];
    places.emplace(join(own_words(member.text), " "), i);
    if (!member.is_ours()) names.insert(member.name);
  }
  for (const SuiteMember& member : other.members) {
    if (const auto same = places.find(join(own_words(member.text), " ")); same != places.end()) {
      file.members[same->second].is_generated &= member.is_generated;
      file.members[same->second].is_fixture |= member.is_fixture;
      continue;
    }
    if (!member.is_ours() && names.contains(member.name)) refuse_conflict();
    const auto twin = std::ranges::find(file.members, member.name, &SuiteMember::name);
    const bool adds_to_twin =
        twin != file.members.end() && twin->is_ours() && has_all_of(member.text, twin->text);
    (adds_to_twin ? *twin : file.members.emplace_back()) = member;
  }
  const std::vector<std::string> own_imports = file.imports();
  const std::string line_end = file.head.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  const std::size_t place = file.head.starts_with("import ") ? 0 : file.head.find("\nimport ") + 1;
  for (const std::string& name : other.imports()) {
    if (std::ranges::find(own_imports, name) == own_imports.end())
      file.head.insert(place, "import " + name + ";" + line_end);
  }
}

}  // namespace

bool SuiteMember::fills(const std::string& field) const {
  return !field.empty() && plain_form(text).find("\n" + field + "\n=\n") != std::string::npos;
}

std::string SuiteFile::text() const {
  std::string all = head;
  for (const SuiteMember& member : members) all += member.text;
  return all + tail;
}

std::vector<std::string> SuiteFile::imports() const {
  std::vector<std::string> names;
  bool is_inside = false;
  for (const Token& token : javasource::tokenize(head)) {
    if (token.is("import")) names.emplace_back();
    if (is_inside && !token.is(";") && token.kind != Token::Kind::Comment)
      names.back().append(token.text).append(token.is("static") ? " " : "");
    is_inside = token.is("import") || (is_inside && !token.is(";"));
  }
  return names;
}

std::string SuiteFile::subject() const {
  const std::vector<Token> tokens = javasource::tokenize(head);
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const std::string_view name = tokens[i].text;
    if (tokens[i - 1].is("class") && name.ends_with(suite_suffix))
      return std::string(name.substr(0, name.size() - suite_suffix.size()));
  }
  return {};
}

std::string SuiteFile::fingerprint() const {
  const std::size_t key = head.find(fingerprint_key);
  if (key == std::string::npos) return {};
  const std::size_t start = key + fingerprint_key.size();
  return head.substr(start, head.find_first_not_of("0123456789abcdef", start) - start);
}

bool SuiteFile::is_edited() const {
  return plain_form(tail) != "}" || std::ranges::any_of(members, [](const SuiteMember& member) {
           const auto is_it = [&](std::string_view helper) {
             return plain_form(member.text) == plain_form(helper);
           };
           return !member.is_ours() &&
                  std::ranges::none_of(std::array{inject_method, fake_class, junit4_folder, junit5_folder},
                                       is_it);
         });
}

// Formatters may wrap the line, or join it to the one above.
bool SuiteFile::has_checksum_notice() const {
  const auto letters = [](std::string text) {
    std::erase_if(text, [](unsigned char letter) { return std::isalpha(letter) == 0; });
    return text;
  };
  return letters(head).find(letters(std::string(checksum_notice))) != std::string::npos;
}

SuiteFile read_suite(std::string_view source) {
  if (source.size() > max_suite_bytes)
    throw FormatError("it is larger than 4 MiB; delete it to get a new one");
  const std::string ours = side_of(source, true);
  const std::string theirs = ours.size() != source.size() ? side_of(source, false) : "";
  std::set<std::string> checksums = stated_checksums(ours);
  checksums.merge(stated_checksums(theirs));
  SuiteFile file = read_one_side(ours, checksums, !theirs.empty());
  if (!theirs.empty()) add_other_side(file, read_one_side(theirs, checksums, true));
  std::set<std::string> names;
  for (const SuiteMember& member : file.members) {
    if (!member.is_ours()) names.insert(member.name);
  }
  std::erase_if(file.members, [&](const SuiteMember& member) {
    return member.is_ours() && !names.insert(member.name).second;
  });
  return file;
}

std::string with_renewed_checksums(std::string_view formatted, std::string_view source) {
  std::set<std::string> names;
  for (const SuiteMember& member : read_suite(source).members) {
    if (member.is_ours() && !member.lacks_checksum) names.insert(member.name);
  }
  SuiteFile file = cut(formatted);
  const std::string subject = file.subject();
  for (SuiteMember& member : file.members) {
    // An overload of the name is the user's.
    if (names.contains(member.name) && !stated_checksums(member.text).empty())
      member.text = with_checksum(member.text, subject);
  }
  return file.text();
}

}  // namespace joulegate::generator
