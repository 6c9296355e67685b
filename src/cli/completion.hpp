// Completion scripts, made from the parser's own commands and flags.
#pragma once

#include <string>

namespace CLI {
class App;
}

namespace joulegate::cli {

// `shell` is "bash", "zsh" or "fish". Where no command or flag fits, they offer files.
std::string completion_script(const CLI::App& app, const std::string& shell);

}  // namespace joulegate::cli
