// Typed access to JSON that a stranger may have written.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "model/words.hpp"
#include "report/words.hpp"

namespace joulegate::report {

// It names the field, and never quotes a value.
struct BadField : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// One that is absent has no members and no items. Reading a value from it throws, as a wrong type does.
class Field {
 public:
  explicit Field(const nlohmann::json* value, std::string path = "")
      : value_(value), path_(std::move(path)) {}

  explicit operator bool() const { return value_ != nullptr && !value_->is_null(); }
  Field operator[](const std::string& key) const;
  std::vector<Field> items() const;
  std::vector<std::pair<std::string, Field>> members() const;

  std::string text() const;
  bool is_true() const;
  double amount() const;  // not negative
  std::int64_t whole(std::int64_t most = INT64_MAX) const;
  int count() const { return static_cast<int>(whole(1'000'000'000)); }

  // The enumerator that name_of() spells so.
  template <typename Enum>
  Enum one_of() const {
    for (int each = 0; !name_of(static_cast<Enum>(each)).empty(); ++each) {
      if (name_of(static_cast<Enum>(each)) == text()) return static_cast<Enum>(each);
    }
    reject("one of the known words");
  }

  [[noreturn]] void reject(const std::string& expected) const;

 private:
  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace joulegate::report
