#include "report/markdown.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "report/printable.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

constexpr std::size_t most_cell_characters = 300;

std::string inert(std::string_view line) {
  constexpr std::string_view markup = "\\`*_[]<>&|~$";
  std::string text;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (markup.find(letter) != std::string_view::npos) text += '\\';
    text += letter;
    // Forges find mentions and issue numbers after they have read the escapes.
    const auto next = static_cast<unsigned char>(at + 1 < line.size() ? line[at + 1] : ' ');
    const bool is_gitlab_reference =
        (letter == '!' || letter == '%') && (std::isalnum(next) != 0 || next == '"');
    const bool is_issue_key = letter == '-' && at > 0 &&
                              std::isalpha(static_cast<unsigned char>(line[at - 1])) != 0 &&
                              std::isdigit(next) != 0;
    if (letter == '@' || letter == '#' || is_gitlab_reference || is_issue_key) text += "&#8203;";
  }
  return replace_all(replace_all(text, "://", "\\://"), "www.", "www\\.");
}

std::string escaped(std::string_view line) {
  std::string text;
  const std::vector<std::string> parts = split_at_names(std::string(trim(line)));
  for (std::size_t i = 0; i < parts.size(); ++i) text += i % 2 == 0 ? inert(parts[i]) : "`" + parts[i] + "`";
  // These would start a list, a rule, or a GitLab quick action.
  if (!text.empty() && std::string_view("-+=/").find(text[0]) != std::string_view::npos)
    text.insert(0, "&#8203;");
  return text;
}

// More backticks than any run of them in `text`.
std::string fence_for(std::string_view text, std::size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fence;
}

std::string code_cell(const std::string& line) {
  if (trim(line).empty()) return "";
  // Parsers disagree on whether a backslash before an escaped bar ends the cell.
  if (line.find("\\|") != std::string::npos) return escaped(line);
  const std::string padding = line.find('`') == std::string::npos ? "" : " ";
  return fmt::format("{0}{1}{2}{1}{0}", fence_for(line, 1), padding, replace_all(line, "|", "\\|"));
}

std::string code_block(std::span<const std::string> lines, const std::string& indent,
                       std::string_view language = "") {
  const std::string body = join(lines, "\n" + indent);
  return fmt::format("{0}{1}{3}\n{0}{2}\n{0}{1}\n", indent, fence_for(body, 3), body, language);
}

struct MarkdownWriter {
  std::size_t most_rows;

  std::string operator()(const Paragraph& paragraph) const {
    return escaped(printable(paragraph.text)) + "\n";
  }

  std::string operator()(const CodeBlock& block) const {
    const std::vector<std::string> lines = printable_lines(block.text);
    // GitLab looks for quick actions at the start of a line, and its idea of a fence is not Markdown's.
    const bool has_slash =
        std::ranges::any_of(lines, [](const std::string& line) { return line.starts_with('/'); });
    return code_block(lines, has_slash ? " " : "", block.language);
  }

  std::string operator()(const List& list) const {
    std::string text;
    for (const std::string& item : first_of(list.items)) {
      const std::vector<std::string> lines = printable_lines(item);
      if (!lines.empty()) text += "- " + escaped(lines[0]) + "\n";
      if (lines.size() > 1) text += code_block(std::span(lines).subspan(1), "  ");
    }
    return text + rest_of(list.items.size());
  }

  std::string operator()(const LinkList& list) const {
    std::string text;
    for (const LinkList::Row& row : first_of(list.rows)) {
      std::vector<std::string> links;
      for (const Link& link : first_of(row.links)) {
        const std::string label = escaped(printable(link.text));
        links.push_back(link.address.empty() ? label
                                             : fmt::format("[{}]({})", label, printable(link.address)));
      }
      if (links.size() < row.links.size())
        links.push_back(fmt::format("and {} in report.json", row.links.size() - links.size()));
      text +=
          fmt::format("- {}: {}\n", code_cell(printable(row.name, most_cell_characters)), join(links, ", "));
    }
    return text + rest_of(list.rows.size());
  }

  std::string operator()(const Table& table) const {
    std::string text = "|";
    std::string rule = "|";
    for (const Column& column : table.columns) {
      text += " " + column.title + " |";
      rule += column.kind == Column::Kind::Number ? "--:|" : "---|";
    }
    text += "\n" + rule + "\n";
    for (const auto& row : first_of(table.rows)) {
      for (std::size_t i = 0; i < row.size(); ++i) text += "| " + cell(row[i], table.columns[i].kind) + " ";
      text += "|\n";
    }
    return text + rest_of(table.rows.size());
  }

  static std::string cell(const std::string& content, Column::Kind kind) {
    if (kind == Column::Kind::CodeLines) {
      std::vector<std::string> lines = printable_lines(content);
      for (std::string& each : lines) each = code_cell(printable(each, most_cell_characters));
      return join(lines, "<br>");
    }
    std::string line = printable(content, most_cell_characters);
    if (kind == Column::Kind::Number) return line;
    return kind == Column::Kind::Code ? code_cell(line) : escaped(line);
  }

  template <typename Row>
  std::span<const Row> first_of(const std::vector<Row>& rows) const {
    return std::span(rows).first(std::min(rows.size(), most_rows));
  }

  std::string rest_of(std::size_t rows) const {
    return rows > most_rows ? fmt::format("\nreport.json has {} more.\n", rows - most_rows) : "";
  }
};

std::string render(const Document& document, std::size_t most_rows) {
  const std::string_view sign = document.is_in_doubt              ? "⚪"
                                : document.result == Result::Pass ? "✅"
                                : document.result == Result::Fail ? "❌"
                                                                  : "⚠️";
  std::string text =
      fmt::format("{} **{}.** {}", sign, escaped(printable(document.headline, most_cell_characters)),
                  escaped(printable(document.reason)));
  text = std::string(trim(text)) + "\n";
  for (const Section& section : document.sections) {
    if (section.is_detail) {
      text += "\n<details><summary>" + section.title + "</summary>\n";
    } else if (!section.title.empty()) {
      text += "\n#### " + section.title + "\n";
    }
    const MarkdownWriter of_blocks{std::max<std::size_t>(most_rows, 4)};
    for (const Block& block : of_blocks.first_of(section.blocks))
      text += "\n" + std::visit(MarkdownWriter{most_rows}, block);
    if (section.is_detail) text += "\n</details>\n";
  }
  return text;
}

}  // namespace

std::string to_markdown(const Report& report) { return to_markdown(outline(report)); }

std::string to_markdown(const Document& document) {
  for (std::size_t most_rows = 40;; most_rows /= 2) {
    std::string text = render(document, most_rows);
    if (text.size() <= most_markdown_bytes) return text;
    // A cut could leave a fence open, and what follows it as markup.
    if (most_rows == 0)
      return render({document.result, document.headline, document.reason, {}, document.is_in_doubt}, 0) +
             "\nThe rest is too long to show.\n";
  }
}

}  // namespace joulegate::report
