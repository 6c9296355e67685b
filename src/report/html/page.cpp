#include "report/html/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/call_sections.hpp"
#include "report/document.hpp"
#include "report/html/bars.hpp"
#include "report/html/box_plots.hpp"
#include "report/html/cost_plots.hpp"
#include "report/html/curves.hpp"
#include "report/html/flame_graph.hpp"
#include "report/html/text.hpp"
#include "report/html/trend_plots.hpp"
#include "report/printable.hpp"
#include "report/words.hpp"
#include "support/text.hpp"

namespace joulegate::report {
namespace {

constexpr std::string_view style =
#include "style.css.inc"
    ;

std::string preformatted(const std::string& text) {
  std::string lines;
  for (const std::string& line : printable_lines(text)) lines += html_text(line) + "\n";
  return lines.empty() ? "" : "<pre>" + lines + "</pre>\n";
}

std::string sentence(const std::string& text) {
  std::string html;
  const std::vector<std::string> parts = split_at_names(printable(text));
  for (std::size_t i = 0; i < parts.size(); ++i)
    html += i % 2 == 0 ? html_text(parts[i]) : "<code>" + html_text(parts[i]) + "</code>";
  return html;
}

struct BlockWriter {
  std::string operator()(const Paragraph& paragraph) const {
    return "<p>" + sentence(paragraph.text) + "</p>\n";
  }

  std::string operator()(const CodeBlock& block) const { return preformatted(block.text); }

  std::string operator()(const List& list) const {
    std::string html = "<ul>\n";
    for (const std::string& item : list.items) {
      const std::size_t end = std::min(item.find('\n'), item.size());
      html += "<li>" + sentence(item.substr(0, end)) + preformatted(item.substr(end)) + "</li>\n";
    }
    return html + "</ul>\n";
  }

  std::string operator()(const LinkList& list) const {
    std::string html = "<ul>\n";
    for (const LinkList::Row& row : list.rows) {
      std::vector<std::string> links(row.links.size());
      std::ranges::transform(row.links, links.begin(), [](const Link& link) {
        return link.address.empty()
                   ? html_text(link.text)
                   : fmt::format("<a href=\"{}\">{}</a>", html_text(link.address), html_text(link.text));
      });
      html += fmt::format("<li><code>{}</code>: {}</li>\n", html_text(row.name), join(links, ", "));
    }
    return html + "</ul>\n";
  }

  std::string operator()(const Table& table) const {
    const auto cell = [](std::string_view tag, const std::string& text, Column::Kind kind) {
      if (kind == Column::Kind::CodeLines && tag == "td") return "<td>" + preformatted(text) + "</td>";
      const char* look = kind == Column::Kind::Number ? "number"
                         : kind == Column::Kind::Code ? "code"
                                                      : "words";
      return fmt::format("<{0} class={1}>{2}</{0}>", tag, look, html_text(text));
    };
    std::string html = "<div class=wide><table>\n<tr>";
    for (const Column& column : table.columns) html += cell("th", column.title, column.kind);
    for (const auto& row : table.rows) {
      html += "</tr>\n<tr>";
      for (std::size_t i = 0; i < row.size(); ++i) html += cell("td", row[i], table.columns[i].kind);
    }
    return html + "</tr>\n</table></div>\n";
  }
};

std::string sections_of(const Document& document, bool details) {
  std::string html;
  for (const Section& section : document.sections) {
    if (section.is_detail != details) continue;
    if (!section.title.empty()) html += "<h2>" + html_text(section.title) + "</h2>\n";
    for (const Block& block : section.blocks) html += std::visit(BlockWriter{}, block);
  }
  return html;
}

std::string charts_of(const Report& report) {
  std::string html;
  const auto add = [&](const std::string& title, const std::string& chart) {
    if (!chart.empty()) html += "<h2>" + title + "</h2>\n" + chart;
  };
  const std::string joules = fmt::format("joules ({})", by_meter(report.meter.value_or(MeterInfo{})));
  add("Generated calls: counted work against size", cost_plots(calls_in(report)));
  if (const std::optional<Measurement>& measurement = report.measurement) {
    add("Coverage by changed class", coverage_bars(*measurement));
    add("By test class: " + joules + " of one run", test_bars(*measurement));
    add("By method: " + joules + " of one run", method_bars(*measurement));
    add("Call stacks, base against head", flame_graph(measurement->stacks));
  }
  if (report.night) add("Night by night", trend_plots(report.night->trend));
  if (report.study) add("By algorithm: " + joules + " and coverage", box_plots(*report.study));
  if (report.generation && !report.test_costs)
    add("Each search: branches found against " + joules, search_curves(*report.generation));
  return html;
}

}  // namespace

std::string to_html(const Report& report) {
  const Document document = outline(report);
  const std::string commits = report.commits ? fmt::format("<p class=aside>Base {:.12}, head {:.12}</p>\n",
                                                           report.commits->base, report.commits->head)
                                             : "";
  return fmt::format(R"(<!DOCTYPE html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>
{1}</style>
<header class={2}><h1>{0}</h1><p>{3}</p></header>
{4}{5}{6}{7}</html>
)",
                     html_text(document.headline), style,
                     document.is_in_doubt ? "doubt" : name_of(document.result), sentence(document.reason),
                     sections_of(document, false), charts_of(report), sections_of(document, true), commits);
}

}  // namespace joulegate::report
