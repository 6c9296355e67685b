#include "generator/executor/observation.hpp"

#include <algorithm>

#include "jvm/records.hpp"

namespace joulegate::generator {
namespace {

bool has_parts(Value::Kind kind) {
  return std::string_view("DQUWYK").find(static_cast<char>(kind)) != std::string_view::npos;
}

// Takes the records of one value off the front.
Value take_value(std::span<const jvm::Record>& records) {
  using enum Value::Kind;
  if (records.empty() || records[0].text(0).empty()) return {};
  const jvm::Record& record = records[0];
  records = records.subspan(1);
  Value value{.kind = static_cast<Value::Kind>(record.text(0)[0])};
  if (has_parts(value.kind)) {
    for (int count = record.small_number(1); count > 0 && !records.empty(); --count)
      value.parts.push_back(take_value(records));
    sort_parts(value);
    return value;
  }
  const bool has_sort = value.kind == Boxed || value.kind == Numbers;
  const bool has_class = value.kind == Text || value.kind == Parsed || value.kind == Constant ||
                         value.kind == Class || value.kind == Object;
  if (has_sort) value.sort = record.text(1)[0];
  if (has_class) value.class_name = record.text(1);
  if (value.kind == Constant) value.constant = record.text(2);
  for (std::size_t i = has_sort || has_class ? 2 : 1; i < record.size() && value.kind != Constant; ++i)
    value.items.push_back(record.number(i));
  return value;
}

}  // namespace

const Operation* Check::interaction() const {
  const auto found =
      std::ranges::find_if(path, [](const Operation* step) { return step->method != nullptr; });
  return found == path.end() ? nullptr : *found;
}

bool Value::operator<(const Value& other) const {
  const auto own = std::tie(kind, items, constant, class_name);
  const auto others = std::tie(other.kind, other.items, other.constant, other.class_name);
  return own != others ? own < others
                       : std::lexicographical_compare(parts.begin(), parts.end(), other.parts.begin(),
                                                      other.parts.end());
}

bool Value::is_definite() const {
  return kind != Kind::Unknown && kind != Kind::Object && std::ranges::all_of(parts, [](const Value& part) {
           // An array inside a collection equals only itself.
           const bool is_array =
               part.kind == Kind::Array || part.kind == Kind::Numbers || part.kind == Kind::ManyNumbers;
           return part.is_definite() && !is_array;
         });
}

void sort_parts(Value& value) {
  if (value.kind == Value::Kind::Set) std::sort(value.parts.begin(), value.parts.end());
  if (value.kind != Value::Kind::Map) return;
  std::multimap<Value, Value> entries;
  for (std::size_t i = 0; i + 1 < value.parts.size(); i += 2)
    entries.emplace(value.parts[i], value.parts[i + 1]);
  value.parts.clear();
  for (const auto& [key, item] : entries) value.parts.insert(value.parts.end(), {key, item});
}

Value read_value(const std::string& records) {
  const std::vector<jvm::Record> all = jvm::read_records(records);
  std::span<const jvm::Record> rest = all;
  return take_value(rest);
}

Value common_part(const Value& one, const Value& other) {
  using enum Value::Kind;
  if (one == other) return one;
  if (one.kind == other.kind && has_parts(one.kind) && one.parts.size() == other.parts.size()) {
    Value common{one.kind};
    for (std::size_t i = 0; i < one.parts.size(); ++i)
      common.parts.push_back(common_part(one.parts[i], other.parts[i]));
    return common;
  }
  const auto is_object = [](const Value& value) {
    return value.kind != Unknown && value.kind != Null && value.kind != Number && value.kind != Calls;
  };
  return is_object(one) && is_object(other) ? Value{Object} : Value{};
}

}  // namespace joulegate::generator
