#include "jvm/argument_file.hpp"

#include "support/text.hpp"

namespace joulegate::jvm {

std::string argument_file(const fs::path& file, const std::vector<std::string>& arguments) {
  std::string text;
  for (const std::string& argument : arguments)
    text += '"' + replace_all(replace_all(replace_all(argument, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n") +
            "\"\n";
  write_file(file, text);
  return "@" + file.string();
}

}  // namespace joulegate::jvm
