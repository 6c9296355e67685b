#include "cli/completion.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "support/text.hpp"

namespace joulegate::cli {
namespace {

std::vector<const CLI::Option*> flags_of(const CLI::App& command) {
  return command.get_options([](const CLI::Option* option) { return option->nonpositional(); });
}

std::string flag_names(const CLI::App& command) {
  std::vector<std::string> names;
  for (const CLI::Option* flag : flags_of(command)) names.push_back(flag->get_name());
  return join(names, " ");
}

// Sets `choices` for the word `current`, given the words `before` it. bash and zsh both read it.
std::string choosing(const CLI::App& app) {
  std::string commands;
  std::string cases;
  for (const CLI::App* command : app.get_subcommands({})) {
    commands += command->get_name() + " ";
    cases +=
        fmt::format("      {}) commands= flags='{}'; break ;;\n", command->get_name(), flag_names(*command));
  }
  return fmt::format(R"(  local word choices commands='{}' flags='{}'
  for word in "${{before[@]}}"; do
    case $word in
{}    esac
  done
  if [[ $current == -* ]]; then choices=$flags; elif [[ $word != -C ]]; then choices=$commands; fi
)",
                     trim(commands), flag_names(app), cases);
}

std::string bash_script(const CLI::App& app) {
  return R"sh(_joulegate() {
  local current=${COMP_WORDS[COMP_CWORD]} before=("${COMP_WORDS[@]:0:COMP_CWORD}")
)sh" + choosing(app) +
         R"sh(  COMPREPLY=($(compgen -W "$choices" -- "$current"))
}
complete -o default -F _joulegate joulegate
)sh";
}

std::string zsh_script(const CLI::App& app) {
  return R"sh(#compdef joulegate
_joulegate() {
  local current=$words[CURRENT] before=("${(@)words[1,CURRENT-1]}")
)sh" + choosing(app) +
         R"sh(  if [[ -n $choices ]]; then compadd -- ${=choices}; else _files; fi
}
if [[ $funcstack[1] == _joulegate ]]; then _joulegate; else compdef _joulegate joulegate; fi
)sh";
}

std::string fish_script(const CLI::App& app) {
  std::string script;
  for (const CLI::App* command : app.get_subcommands({})) {
    script += fmt::format("complete -c joulegate -f -n __fish_use_subcommand -a {} -d {}\n",
                          command->get_name(), shell_word(command->get_description()));
    for (const CLI::Option* flag : flags_of(*command)) {
      script +=
          fmt::format("complete -c joulegate -n '__fish_seen_subcommand_from {}' {} {}{} -d {}\n",
                      command->get_name(), flag->get_lnames().empty() ? "-s" : "-l", flag->get_single_name(),
                      flag->get_expected_min() > 0 ? " -r" : "", shell_word(flag->get_description()));
    }
  }
  return script;
}

}  // namespace

std::string completion_script(const CLI::App& app, const std::string& shell) {
  return shell == "bash" ? bash_script(app) : shell == "zsh" ? zsh_script(app) : fish_script(app);
}

}  // namespace joulegate::cli
