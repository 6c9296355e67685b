// The one form in which C++ and our Java talk. A record is a line of fields with tabs between them, in which
// %, tab and line ends are percent-encoded. Records.java is the other side.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace joulegate::jvm {

// What a JVM wrote may be cut short or be no record at all, so a field that is missing is empty, or 0.
struct Record {
  std::vector<std::string> fields;

  std::size_t size() const { return fields.size(); }
  std::string text(std::size_t index) const { return index < size() ? fields[index] : ""; }
  std::int64_t number(std::size_t index) const;
  int small_number(std::size_t index) const { return static_cast<int>(number(index)); }
};

// With its line end.
std::string record_line(const std::vector<std::string>& fields);

// The first line of `text`.
Record read_record(std::string_view text);
// One for each line that is not empty.
std::vector<Record> read_records(std::string_view text);

}  // namespace joulegate::jvm
