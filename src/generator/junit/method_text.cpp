#include "generator/junit/method_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/junit/suppression.hpp"
#include "javasource/assertions.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

constexpr std::size_t line_width = 116;

// The index just past the literal that starts at `start`.
std::size_t literal_end(std::string_view text, std::size_t start) {
  std::size_t at = start + 1;
  while (at < text.size() && text[at] != text[start]) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

// Where to break: between the calls of a chain, or at the space after a comma or an equals sign, and the
// least nested. 0 if there is none.
std::size_t best_cut(std::string_view line) {
  std::size_t cut = 0;
  int depth = 0;
  int cut_depth = 0;
  int open_generics = 0;
  for (std::size_t at = 0; at < line.size() && (at < line_width || cut == 0);) {
    const std::string_view rest = line.substr(at);
    const char sign = rest[0];
    if (sign == '(' || sign == '{') ++depth;
    if (sign == ')' || sign == '}') --depth;
    open_generics += sign == '<' ? 1 : sign == '>' && open_generics > 0 ? -1 : 0;
    const bool helps = rest.starts_with("= ") && rest.size() + 16 < line_width &&
                       rest.find("() ->") == std::string_view::npos;
    if ((helps || rest.starts_with(", ")) && open_generics == 0 && (cut == 0 || depth <= cut_depth)) {
      cut = at + 1;
      cut_depth = depth;
    }
    if (depth == 0 && rest.starts_with(").") && at > line_width / 3) return at + 1;  // a link of a chain
    if (rest.starts_with(", () ->")) break;  // a lambda stays in one piece
    at = sign == '"' || sign == '\'' ? literal_end(line, at) : at + 1;
  }
  return cut;
}

std::vector<std::string> wrapped(std::string line) {
  const std::string indent(line.find_first_not_of(' ') + 8, ' ');
  std::vector<std::string> lines;
  while (line.size() > line_width) {
    const std::size_t cut = best_cut(line);
    if (cut == 0) break;
    lines.push_back(line.substr(0, cut));
    line = indent + line.substr(line[cut] == ' ' ? cut + 1 : cut);
  }
  lines.push_back(std::move(line));
  return lines;
}

class Lines {
 public:
  void add(std::string_view text, int depth = 0, SourceFile::Origin origin = {}) {
    if (text.empty()) add_line("", origin);
    for (const std::string& line : split(text, '\n')) {
      for (const std::string& part : wrapped(std::string(4 * static_cast<std::size_t>(depth), ' ') + line))
        add_line(part, origin);
    }
  }

  SourceFile file;

 private:
  void add_line(const std::string& line, SourceFile::Origin origin) {
    file.text += "\n" + line;
    file.origins.push_back(origin);
  }
};

void add_head(Lines& lines, const DraftTest& method, std::string_view annotation, SourceFile::Origin origin,
              bool is_junit5) {
  if (!method.suppressed_warnings.empty()) lines.add(suppression_of(method.suppressed_warnings), 1, origin);
  lines.add(annotation, 1, origin);
  lines.add(fmt::format("{}void {}(){}{} {{", is_junit5 ? "" : "public ", method.name,
                        method.throws.empty() ? "" : " throws ", method.throws),
            1, origin);
}

// A test with nothing to observe says that it expects no exception, in the way that its JUnit has.
void add_test(Lines& lines, const DraftTest& test, int index, bool is_junit5) {
  const bool asserts = std::ranges::any_of(
      test.steps, [](const Step& step) { return step.is_assertion || step.expects_exception; });
  add_head(lines, test, asserts || is_junit5 ? "@Test" : "@Test(expected = Test.None.class)", {index},
           is_junit5);
  for (int s = 0; s < static_cast<int>(test.steps.size()); ++s) {
    const Step& step = test.steps[s];
    const bool is_wrapped = !asserts && is_junit5 && s + 1 == static_cast<int>(test.steps.size());
    if (step.starts_paragraph && s > 0) lines.add("", 0, {index});
    if (is_wrapped) lines.add(std::string(javasource::no_throw_method) + "(() -> {", 2, {index, s});
    lines.add(step.text, is_wrapped ? 3 : 2, {index, s});
    if (is_wrapped) lines.add("});", 2, {index, s});
  }
  lines.add("}", 1, {index});
}

}  // namespace

SourceFile method_text(const DraftTest& test, int index, TestFramework framework) {
  Lines lines;
  lines.add("");
  add_test(lines, test, index, framework == TestFramework::JUnit5);
  return std::move(lines.file);
}

SourceFile fixture_method_text(const DraftTest& method, bool is_set_up, TestFramework framework) {
  const bool is_junit5 = framework == TestFramework::JUnit5;
  const SourceFile::Origin origin{is_set_up ? SourceFile::Origin::set_up : -1};
  Lines lines;
  lines.add("");
  add_head(lines, method, fmt::format("@{}{}", is_set_up ? "Before" : "After", is_junit5 ? "Each" : ""),
           origin, is_junit5);
  for (const Step& step : method.steps) lines.add(step.text, 2, origin);
  lines.add("}", 1, origin);
  return std::move(lines.file);
}

SourceFile member_text(std::string_view text) {
  Lines lines;
  for (std::size_t end = 0; end != std::string_view::npos;
       text.remove_prefix(std::min(end, text.size() - 2) + 2)) {
    end = text.find("\n\n");
    lines.add("");
    lines.add(text.substr(0, end), 1);
  }
  return std::move(lines.file);
}

}  // namespace joulegate::generator
