#include "testrun/plan.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "support/text.hpp"

namespace joulegate::testrun {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> escapes = {
    {{"%", "%25"}, {"\t", "%09"}, {"\n", "%0A"}, {"\r", "%0D"}}};

}  // namespace

Plan Plan::narrowed_to(const std::set<TestName>& tests) const {
  std::set<std::string> roots;
  for (const TestName& test : tests) roots.insert(test.root);
  Plan narrowed = *this;
  narrowed.only = tests;
  std::erase_if(narrowed.classes, [&](const TestClass& each) { return !roots.contains(each.name); });
  std::erase_if(narrowed.calls, [&](const auto& call) { return !tests.contains(call.first); });
  return narrowed;
}

std::string Plan::text(const std::map<std::string, std::string>& call_classes) const {
  std::string lines;
  for (const TestClass& each : classes)
    lines += join_fields({"class", each.name, each.included_methods, each.excluded_methods});
  for (const auto& [test, order] : calls) {
    lines +=
        join_fields({"call", test.root, test.owner, test.method, call_classes.at(test.root),
                     std::to_string(order.grown), std::to_string(order.size), std::to_string(order.loops)});
  }
  for (const std::string& tag : included_tags) lines += join_fields({"include-tag", tag});
  for (const std::string& tag : excluded_tags) lines += join_fields({"exclude-tag", tag});
  for (const TestName& test : only) lines += join_fields({"only", test.root, test.owner, test.method});
  for (const TestName& test : omitted) lines += join_fields({"omit", test.root, test.owner, test.method});
  for (const std::string& name : watched_classes) lines += join_fields({"watch", name});
  return lines;
}

std::string join_fields(const std::vector<std::string>& fields) {
  std::vector<std::string> escaped = fields;
  for (std::string& field : escaped) {
    for (const auto& [plain, code] : escapes) field = replace_all(field, plain, code);
  }
  return join(escaped, "\t") + "\n";
}

std::vector<std::string> split_fields(std::string_view line) {
  std::vector<std::string> fields;
  for (std::size_t start = 0; start <= line.size();) {
    const std::size_t end = std::min(line.find('\t', start), line.size());
    std::string& field = fields.emplace_back(line.substr(start, end - start));
    for (const auto& [plain, code] : std::views::reverse(escapes)) field = replace_all(field, code, plain);
    start = end + 1;
  }
  return fields;
}

}  // namespace joulegate::testrun
