#include "support/checked_file.hpp"

#include "support/error.hpp"

namespace joulegate {
namespace {

fs::path checksum_file(const fs::path& file) { return file.native() + ".sum"; }

std::string checksum_of(std::string_view content) {
  return std::to_string(std::hash<std::string_view>{}(content));
}

}  // namespace

void write_checksum(const fs::path& file) { write_file(checksum_file(file), checksum_of(read_file(file))); }

bool is_as_checked(const fs::path& file) { return read_checked(file).has_value(); }

void write_checked(const fs::path& file, std::string_view content) {
  write_file(file, content);
  write_file(checksum_file(file), checksum_of(content));
}

std::optional<std::string> read_checked(const fs::path& file) try {
  const std::string expected = read_file(checksum_file(file));
  std::string content = read_file(file);
  if (checksum_of(content) != expected) return std::nullopt;
  return content;
} catch (const JobError&) {
  return std::nullopt;
}

}  // namespace joulegate
