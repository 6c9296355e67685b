#include "report/terminal.hpp"

#include <algorithm>

#include "report/document.hpp"
#include "report/printable.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

constexpr std::size_t page_width = 100;

// GitHub's runner obeys "::name::" at the start of a line, and "##[name]" anywhere.
std::string inert_line(const std::string& line) {
  const std::string text = replace_all(line, "##[", "## [");
  const auto is_letter = [](unsigned char letter) { return letter > ' ' && letter < 0x7f; };
  const std::size_t start = std::ranges::find_if(text, is_letter) - text.begin();
  return text.compare(start, 2, "::") == 0 ? text.substr(0, start) + "'" + text.substr(start) : text;
}

std::string wrapped(const std::string& text, const std::string& first_indent) {
  std::string lines;
  std::string line = first_indent;
  for (const std::string& word : split(text, ' ')) {
    if (line.size() > first_indent.size() && count_characters(line + word) >= page_width) {
      lines += inert_line(line) + "\n";
      line.assign(first_indent.size(), ' ');
    }
    line += (line.size() > first_indent.size() ? " " : "") + word;
  }
  return lines + inert_line(line) + "\n";
}

// The other cells stand beside the last line of code.
void add_lines(std::vector<std::vector<std::string>>& rows, std::vector<std::string> row,
               const std::vector<Column>& columns) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (columns[i].kind != Column::Kind::CodeLines) continue;
    for (const std::string& line : printable_lines(row[i])) rows.emplace_back(row.size())[i] = row[i] = line;
    if (!row[i].empty()) rows.pop_back();
  }
  rows.push_back(std::move(row));
}

struct TerminalWriter {
  std::string operator()(const Paragraph& paragraph) const {
    return wrapped(printable(paragraph.text), "  ");
  }

  std::string operator()(const CodeBlock& block) const {
    std::string text;
    for (const std::string& line : printable_lines(block.text)) text += inert_line("    " + line) + "\n";
    return text;
  }

  std::string operator()(const List& list) const {
    std::string text;
    for (const std::string& item : list.items) {
      const std::vector<std::string> lines = printable_lines(item);
      for (std::size_t i = 0; i < lines.size(); ++i) {
        text += i == 0 ? wrapped(lines[i], "  - ") : inert_line("    | " + lines[i]) + "\n";
      }
    }
    return text;
  }

  std::string operator()(const LinkList& list) const {
    std::string text;
    for (const LinkList::Row& row : list.rows) {
      std::vector<std::string> places(row.links.size());
      std::ranges::transform(row.links, places.begin(),
                             [](const Link& link) { return printable(link.text); });
      text += wrapped(printable(row.name) + ": " + join(places, ", "), "  - ");
    }
    return text;
  }

  std::string operator()(const Table& table) const {
    std::vector<std::vector<std::string>> rows(1);
    for (const Column& column : table.columns) rows[0].push_back(column.title);
    for (const auto& row : table.rows) add_lines(rows, row, table.columns);
    std::vector<std::size_t> widths(table.columns.size());
    for (auto& row : rows) {
      for (std::size_t i = 0; i < row.size(); ++i) {
        row[i] = printable(row[i], i + 1 < row.size() ? 160 : 600);
        widths[i] = std::max(widths[i], count_characters(row[i]));
      }
    }
    std::string text;
    for (const auto& row : rows) {
      std::string line;
      for (std::size_t i = 0; i < row.size(); ++i) {
        const std::string padding(widths[i] - count_characters(row[i]), ' ');
        line += "  " + (table.columns[i].kind == Column::Kind::Number ? padding + row[i] : row[i] + padding);
      }
      line.erase(line.find_last_not_of(' ') + 1);
      text += inert_line(line) + "\n";
    }
    return text;
  }
};

}  // namespace

std::string to_terminal(const Report& report, bool colour) {
  const auto styled = [&](const std::string& style, const std::string& text) {
    return colour ? "\033[" + style + "m" + text + "\033[0m" : text;
  };
  const Document document = outline(report);
  std::string text = styled(document.is_in_doubt              ? "1;33"
                            : document.result == Result::Pass ? "1;32"
                                                              : "1;31",
                            terminal_message(document.headline)) +
                     "\n";
  if (!document.reason.empty()) text += wrapped(printable(document.reason), "  ");
  for (const Section& section : document.sections) {
    if (section.is_bulk) continue;
    text += "\n" + (section.title.empty() ? "" : styled("1", section.title) + "\n");
    std::vector<std::string> blocks;
    blocks.reserve(section.blocks.size());
    for (const Block& block : section.blocks) blocks.push_back(std::visit(TerminalWriter{}, block));
    text += join(blocks, "\n");
  }
  return text;
}

std::string terminal_message(std::string_view message) {
  return inert_line(join(printable_lines(message), "\n  | "));
}

}  // namespace joulegate::report
