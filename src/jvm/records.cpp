#include "jvm/records.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>

#include "support/text.hpp"

namespace joulegate::jvm {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> escapes = {
    {{"%", "%25"}, {"\t", "%09"}, {"\n", "%0A"}, {"\r", "%0D"}}};

}  // namespace

std::int64_t Record::number(std::size_t index) const {
  std::int64_t value = 0;
  if (index < size())
    std::from_chars(fields[index].data(), fields[index].data() + fields[index].size(), value);
  return value;
}

std::string record_line(const std::vector<std::string>& fields) {
  std::vector<std::string> escaped = fields;
  for (std::string& field : escaped) {
    for (const auto& [plain, code] : escapes) field = replace_all(field, plain, code);
  }
  return join(escaped, "\t") + "\n";
}

Record read_record(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  Record record;
  for (std::size_t start = 0; start <= line.size();) {
    const std::size_t end = std::min(line.find('\t', start), line.size());
    std::string& field = record.fields.emplace_back(line.substr(start, end - start));
    start = end + 1;
    if (field.find('%') == std::string::npos) continue;
    for (const auto& [plain, code] : std::views::reverse(escapes)) field = replace_all(field, code, plain);
  }
  return record;
}

std::vector<Record> read_records(std::string_view text) {
  std::vector<Record> records;
  for (const std::string& line : split(text, '\n')) records.push_back(read_record(line));
  return records;
}

}  // namespace joulegate::jvm
