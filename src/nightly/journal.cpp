#include "nightly/journal.hpp"

#include <fmt/core.h>

#include <fstream>
#include <regex>

#include "nightly/codec.hpp"
#include "support/owned_folder.hpp"
#include "support/text.hpp"

namespace joulegate::nightly {
namespace {

// Each kind of page starts with the same key.
void write_page(const fs::path& file, std::string_view page) {
  write_unless_foreign(file, page, page.substr(0, page.find(':')));
}

}  // namespace

fs::path Journal::file_of(const ModuleClass& target) const {
  return folder_ / "classes-1" / fmt::format("{:016x}.json", stable_hash(target.module + " " + target.name));
}

fs::path Journal::bookmark_file() const {
  return folder_ / fmt::format("shard-{}-of-{}.json", shard_.index, shard_.count);
}

std::optional<Record> Journal::find(const ModuleClass& target) const try {
  std::ifstream file(file_of(target));
  if (!file) return std::nullopt;
  const Json json = Json::parse(file);
  Record record{json.at("fingerprint"),
                json.at("basis"),
                json.at("plan"),
                json.at("night"),
                {read_enum<Budget::Unit>(json.at("unit")), json.at("budget")},
                json.at("share"),
                json.at("open"),
                read_result(json.at("result")),
                json.at("known_tests")};
  for (const Json& suite : json.at("deleted_tests")) record.deleted_tests.push_back(read_bytes(suite));
  return record.result.name == target.name ? std::optional(record) : std::nullopt;
} catch (const Json::exception&) {
  return std::nullopt;
}

void Journal::keep(const ModuleClass& target, const Record& record) const {
  Json deleted = Json::array();
  for (const std::string& suite : record.deleted_tests) deleted.push_back(bytes_json(suite));
  write_page(file_of(target), dump({{"fingerprint", record.fingerprint},
                                    {"basis", record.basis},
                                    {"plan", record.plan},
                                    {"night", record.night},
                                    {"unit", record.budget.unit},
                                    {"budget", record.budget.amount},
                                    {"share", record.share},
                                    {"open", record.open},
                                    {"result", result_json(record.result)},
                                    {"known_tests", record.known_tests},
                                    {"deleted_tests", deleted}}));
}

JournalPages Journal::copy_pages(const std::vector<ModuleClass>& targets) const {
  std::vector<fs::path> files = {bookmark_file()};
  for (const ModuleClass& target : targets) files.push_back(file_of(target));
  JournalPages pages;
  for (const fs::path& file : files) {
    if (fs::exists(file)) pages[file.lexically_relative(folder_)] = read_file(file);
  }
  return pages;
}

void Journal::add_pages(const JournalPages& pages, const fs::path& folder) {
  const std::regex page_name(R"((classes-1/[0-9a-f]{16}|shard-\d{1,3}-of-\d{1,3})\.json)");
  for (const auto& [name, content] : pages) {
    if (std::regex_match(name, page_name)) write_page(folder / name, content);
  }
}

Bookmark Journal::bookmark() const try {
  const Json json = Json::parse(std::ifstream(bookmark_file()));
  return {json.at("night"), json.at("plan"), json.at("spent")};
} catch (const Json::exception&) {
  return {};
}

void Journal::keep(const Bookmark& bookmark) const {
  write_page(bookmark_file(),
             dump({{"night", bookmark.night}, {"plan", bookmark.plan}, {"spent", bookmark.spent}}));
}

}  // namespace joulegate::nightly
