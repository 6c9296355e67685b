#include "testrun/count_reader.hpp"

#include <openssl/evp.h>

#include <algorithm>

#include "model/change.hpp"

namespace joulegate::testrun {
namespace {

// As in Tallies.java: after the test's name come five figures of the test, of starts, and of loading.
constexpr std::size_t of_test = 4, of_start = 9, of_loading = 14, first_method = 19;
constexpr std::size_t main_offset = 1, bytes_offset = 2, calls_offset = 3, nanos_offset = 4;

// Threads that race for a counter can turn it back.
std::uint64_t figure(const jvm::Record& event, std::size_t index) {
  return std::max<std::int64_t>(event.number(index), 0);
}

Work work_at(const jvm::Record& event, std::size_t first) {
  return {figure(event, first), figure(event, first + bytes_offset), figure(event, first + calls_offset)};
}

double seconds_at(const jvm::Record& event, std::size_t first) {
  return static_cast<double>(figure(event, first + nanos_offset)) * 1e-9;
}

std::string from_base64(const std::string& text) {
  std::string bytes(text.size(), '\0');
  const int size =
      EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  bytes.resize(std::max<std::ptrdiff_t>(size - std::ranges::count(text, '='), 0));
  return bytes;
}

bool is_in_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

}  // namespace

std::string without_literals(std::string_view sql) {
  std::string text;
  for (std::size_t at = 0; at < sql.size(); ++at) {
    const auto letter = static_cast<unsigned char>(sql[at]);
    const bool is_number = std::isdigit(letter) != 0 && (at == 0 || !is_in_name(sql[at - 1]));
    if (std::isspace(letter) != 0) {
      if (!text.empty() && !text.ends_with(' ')) text += ' ';
    } else if (letter != '\'' && letter != '?' && !is_number) {
      text += sql[at];
    } else {
      if (letter == '\'') at = std::min(sql.find('\'', at + 1), sql.size());
      while (is_number && at + 1 < sql.size() && (is_in_name(sql[at + 1]) || sql[at + 1] == '.')) ++at;
      for (const std::string_view before : {"?, ", "?,", "?"}) {
        if (text.ends_with(before)) text.resize(text.size() - before.size());
      }
      text += '?';
    }
  }
  if (text.ends_with(' ')) text.pop_back();
  return text;
}

bool CountReader::read(const jvm::Record& event) {
  const std::string& kind = event.fields.front();
  if (kind == "work") {
    read_work(event);
  } else if (kind == "sql") {
    read_statement(event);
  } else if (kind == "file" || kind == "shared-file") {
    (kind == "file" ? files_ : counts_.shared_files).insert(event.text(1));
  } else if (kind == "process") {
    starts_process_ = true;
  } else if (kind == "covered") {
    counts_.coverage[event.text(1)] += from_base64(event.text(2));
  } else {
    return false;
  }
  return true;
}

void CountReader::read_statement(const jvm::Record& event) {
  std::vector<Frame> frames;
  for (std::size_t field = 3; field + 2 < event.size(); field += 3)
    frames.push_back({method_name(event.text(field), event.text(field + 1)), event.small_number(field + 2)});
  Row& row = rows_[{without_literals(event.text(2)), std::move(frames)}];
  if (std::exchange(row.moment, event.number(1)) != event.number(1)) row.length = 0;
  row.repeats += row.length > 0 ? 1 : 0;
  row.longest = std::max(row.longest, ++row.length);
  ++statements_;
}

void CountReader::read_work(const jvm::Record& event) {
  const TestName name{event.text(1), event.text(2), event.text(3)};
  TestCounts& test = counts_.tests[name];
  test.work += work_at(event, of_test);
  test.work.statements += std::exchange(statements_, 0);
  test.main_bytecodes += figure(event, of_test + main_offset);
  test.cpu_seconds += seconds_at(event, of_test);
  test.start += work_at(event, of_start);
  test.loading += work_at(event, of_loading);
  test.other_cpu_seconds += seconds_at(event, of_start) + seconds_at(event, of_loading);
  counts_.loading_seconds += seconds_at(event, of_loading);

  for (std::size_t field = first_method; field < event.size(); ++field) {
    const int method = event.small_number(field) / 2;
    test.methods.push_back(method);
    if (event.number(field) % 2 == 1 || name.root.empty()) counts_.shared_methods.insert(method);
  }
  std::ranges::sort(test.methods);
  test.methods.erase(std::ranges::unique(test.methods).begin(), test.methods.end());

  test.starts_process |= std::exchange(starts_process_, false);
  if (files_.erase("") > 0 || test.starts_process) counts_.untraced_roots.insert(name.root);
  (name.root.empty() ? counts_.shared_files : test.files).merge(std::exchange(files_, {}));
  for (const auto& [place, row] : std::exchange(rows_, {})) {
    if (row.repeats > 0) test.repetitions.push_back({place.first, place.second, row.longest, row.repeats});
  }
}

}  // namespace joulegate::testrun
