#include "report/json_field.hpp"

#include <fmt/core.h>

namespace joulegate::report {

Field Field::operator[](const std::string& key) const {
  if (*this && !value_->is_object()) reject("an object");
  return Field(*this && value_->contains(key) ? &value_->at(key) : nullptr,
               path_.empty() ? key : path_ + "." + key);
}

std::vector<Field> Field::items() const {
  if (!*this) return {};
  if (!value_->is_array()) reject("a list");
  std::vector<Field> items;
  for (const nlohmann::json& item : *value_) items.emplace_back(&item, path_ + "[]");
  return items;
}

std::vector<std::pair<std::string, Field>> Field::members() const {
  if (!*this) return {};
  if (!value_->is_object()) reject("an object");
  std::vector<std::pair<std::string, Field>> members;
  for (const auto& [key, member] : value_->items()) members.emplace_back(key, Field(&member, path_ + ".*"));
  return members;
}

std::string Field::text() const {
  if (!*this || !value_->is_string()) reject("a string");
  return value_->get<std::string>();
}

bool Field::is_true() const {
  if (*this && !value_->is_boolean()) reject("true or false");
  return *this && value_->get<bool>();
}

double Field::amount() const {
  constexpr double largest = 1e15;
  if (!*this || !value_->is_number() || value_->get<double>() < 0 || value_->get<double>() > largest)
    reject("a number in range");
  return value_->get<double>();
}

std::int64_t Field::whole(std::int64_t most) const {
  if (!*this || !value_->is_number_unsigned() ||
      value_->get<std::uint64_t>() > static_cast<std::uint64_t>(most))
    reject("a whole number in range");
  return value_->get<std::int64_t>();
}

void Field::reject(const std::string& expected) const {
  throw BadField(fmt::format("{} is not {}", path_.empty() ? "its content" : path_, expected));
}

}  // namespace joulegate::report
