// Whether a suite's file may be replaced or removed.
#pragma once

#include <optional>
#include <string>

#include "model/generation.hpp"

namespace joulegate::suites {

// Whether `result` has a suite to put in place of `present`. If that is a user's file, `result` is skipped.
bool may_replace(ClassResult& result, const std::optional<std::string>& present);

// Takes its suite from `result`.
void withdraw(ClassResult& result, ClassStatus status, std::string reason);

// Whether the suite of a class that is gone holds anything of the user's. If the class was renamed,
// `new_name` is not empty, and an IDE may have put it into the generated tests.
bool holds_users_work(const std::string& suite, const std::string& class_name, const std::string& new_name);

}  // namespace joulegate::suites
