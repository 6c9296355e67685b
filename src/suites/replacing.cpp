#include "suites/replacing.hpp"

#include <algorithm>
#include <array>

#include "generator/junit/names.hpp"
#include "generator/junit/suite_file.hpp"
#include "model/words.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::suites {

bool may_replace(ClassResult& result, const std::optional<std::string>& present) {
  if (result.status != ClassStatus::Generated && result.status != ClassStatus::Refreshed) return false;
  if (!present || is_generated_suite(*present)) return true;
  withdraw(result, ClassStatus::Skipped,
           suite_path(result.name).string() + " was not written by joulegate; rename it to get a suite");
  return false;
}

void withdraw(ClassResult& result, ClassStatus status, std::string reason) {
  result.status = status;
  result.reason = std::move(reason);
  result.tests = result.new_tests = 0;
  result.mutants.reset();
  result.repairs.clear();
  result.source.clear();
}

bool holds_users_work(const std::string& suite, const std::string& class_name,
                      const std::string& new_name) try {
  const std::string was = simple_name(class_name);
  const std::string now = new_name.empty() ? was : simple_name(new_name);
  // The checksums prove it if only the class's name changed, or that and the names of tests and variables.
  const std::string undone = replace_all(suite, now, was);
  const std::array readings{
      suite, replace_all(suite, was + std::string(suite_suffix), now + std::string(suite_suffix)), undone,
      replace_all(undone, generator::lower_first(now), generator::lower_first(was))};
  return std::ranges::all_of(readings,
                             [](const std::string& text) { return generator::read_suite(text).is_edited(); });
} catch (const JobError&) {
  return true;
}

}  // namespace joulegate::suites
