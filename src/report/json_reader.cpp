#include "report/json_reader.hpp"

#include <fmt/core.h>

#include "report/json_report.hpp"
#include "support/error.hpp"

namespace joulegate::report {

Report read_json(const fs::path& file) try {
  // A link could lead to a file with a secret.
  if (!fs::is_regular_file(fs::symlink_status(file))) throw BadField("it is missing, or no plain file");
  if (fs::file_size(file) > most_json_bytes) throw BadField("it has over 16 MiB");
  constexpr int deepest_nesting = 16;
  const auto limit_depth = [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
    if (depth > deepest_nesting) throw BadField("it is nested too deeply");
    return true;
  };
  const auto json = nlohmann::json::parse(read_file(file), limit_depth, /*allow_exceptions=*/false);
  if (json.is_discarded()) throw BadField("it is not valid JSON");
  Report report;
  JsonReader::read(Field(&json), report);
  return report;
} catch (const BadField& problem) {
  throw JobError(fmt::format("cannot use {}: {}. Name the report folder of a `joulegate check`.",
                             file.string(), problem.what()));
}

}  // namespace joulegate::report
