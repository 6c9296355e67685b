#include "report/section.hpp"

#include <algorithm>

namespace joulegate::report {
namespace {

Table without_empty_columns(Table table) {
  for (std::size_t column = table.columns.size(); column-- > 0;) {
    if (!std::ranges::all_of(table.rows, [&](const auto& row) { return row[column].empty(); })) continue;
    table.columns.erase(table.columns.begin() + column);
    for (auto& row : table.rows) row.erase(row.begin() + column);
  }
  return table;
}

}  // namespace

void add(Section& section, Table table) {
  if (!table.rows.empty()) section.blocks.emplace_back(without_empty_columns(std::move(table)));
}

void add(Section& section, List list) {
  if (!list.items.empty()) section.blocks.emplace_back(std::move(list));
}

void add(Section& section, const std::string& text) {
  if (!text.empty()) section.blocks.emplace_back(Paragraph{text});
}

}  // namespace joulegate::report
