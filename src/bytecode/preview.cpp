#include "bytecode/preview.hpp"

#include <algorithm>
#include <array>
#include <fstream>

namespace joulegate::bytecode {

bool has_preview_classes(const std::vector<fs::path>& class_path) {
  constexpr std::string_view preview_start = "\xCA\xFE\xBA\xBE\xFF\xFF";  // the magic, and the minor version
  return std::ranges::any_of(class_path, [&](const fs::path& folder) {
    return std::ranges::any_of(list_files(folder, ".class"), [&](const fs::path& file) {
      std::array<char, preview_start.size()> start{};
      std::ifstream(file).read(start.data(), start.size());
      return std::ranges::equal(start, preview_start);
    });
  });
}

}  // namespace joulegate::bytecode
