#include "cli/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "config/spelling.hpp"
#include "support/error.hpp"

namespace joulegate::cli {
namespace {

class Parser {
 public:
  Parser() {
    app_.option_defaults()->take_last();
    app_.allow_extras();  // reject_extras() has better messages
    app_.require_subcommand(0, 1);
    app_.get_formatter()->column_width(32);
    app_.set_version_flag("--version", "joulegate " JOULEGATE_VERSION, "Print the version and exit");
    app_.footer(
        "Exit codes: 0 passed, 1 the gate failed, 2 wrong call or configuration, 3 the job could not be "
        "done.");
    add_directory(app_);
    add_check();
    add_refresh();
    add_changes();
    add_generate();
    add_measure();
    add_doctor();
  }

  Arguments parse(std::vector<std::string> words) {
    // The command's own words are none of the parser's business.
    const auto dashes = std::ranges::find(words, "--");
    if (dashes != words.end() && std::find(words.begin(), dashes, "measure") != dashes) {
      arguments_.command.assign(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
    try {
      app_.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::CallForHelp&) {
      return {.answer = app_.help()};
    } catch (const CLI::CallForVersion& version) {
      return {.answer = version.what() + std::string("\n")};
    } catch (const CLI::ParseError& error) {
      reject_extras();  // a misspelt flag is the cause of a missing one
      reject(error.what() + std::string("."));
    }
    reject_extras();
    if (app_.get_subcommands().empty())
      reject("no command was given. Start with `joulegate check --base main`.");
    return arguments_;
  }

 private:
  void add_check() {
    CLI::App& check = add_command(report::Job::Check, "check", "Test, measure and judge a pull request");
    add_project_flags(check);
    check.add_flag_callback(
        "--no-comment", [this] { arguments_.check.comment = false; }, "Do not post on the pull request");
    add_search_flags(check);
    add_common_flags(check);
  }

  void add_refresh() {
    CLI::App& refresh = add_command(report::Job::Refresh, "refresh",
                                    "Write the new and re-recorded tests into the work tree");
    add_project_flags(refresh);
    add_search_flags(refresh);
    add_common_flags(refresh);
  }

  void add_changes() {
    CLI::App& changes = add_command(report::Job::Changes, "changes",
                                    "List the changed classes and methods, and each one's budget");
    add_project_flags(changes);
    add_common_flags(changes);
  }

  void add_generate() {
    CLI::App& generate = add_command(report::Job::Generate, "generate",
                                     "Write tests for compiled classes, without git or a build tool");
    job::GenerateOptions& options = arguments_.generate;
    generate.add_option("--class-path", options.class_path, "Class folders and jars, with : between them")
        ->type_name("CP")
        ->required();
    generate
        .add_option("--base-class-path", options.base_class_path,
                    "An earlier build, to report inputs on which it differs")
        ->type_name("CP");
    add_list(generate, "--class", options.classes, "The classes to test, such as com.acme.Cart")->required();
    generate.add_option("--out", options.out, "The source folder for the tests")
        ->type_name("DIR")
        ->required();
    generate.add_option("--junit", "The JUnit version to write for (default: 5)")
        ->type_name("4|5")
        ->each([this](const std::string& version) {
          if (version != "4" && version != "5")
            reject("--junit " + version + " is not supported. Write 4, or 5 for JUnit 5 and 6.");
          arguments_.generate.junit = version == "4" ? 4 : 5;
        });
    generate.add_option("--algorithm", "auto (the default) or dynamosa")
        ->type_name("NAME")
        ->each([this](const std::string& name) {
          if (name != "auto" && name != "dynamosa")
            reject("there is no algorithm " + name + ". Write auto or dynamosa.");
        });
    add_list(generate, "--without", options.without, "Search techniques to turn off");
    add_setting(generate, "--state-dir", "DIR", "Where to keep the history of searches (default: nowhere)");
    add_search_flags(generate);
    add_common_flags(generate);
  }

  void add_measure() {
    CLI::App& measure =
        add_command(report::Job::Measure, "measure", "Report the joules of a command: measure -- COMMAND...");
    add_setting(measure, "--max-energy", "AMOUNT", "Fail above this, such as 50J");
    add_meter_flags(measure);
    add_report_flags(measure);
  }

  void add_doctor() {
    CLI::App& doctor = add_command(report::Job::Doctor, "doctor", "Say what was detected, and what is wrong");
    doctor.add_flag("--self-test", arguments_.self_test, "Check that the RAPL counters follow the load");
    add_meter_flags(doctor);
    add_java_flag(doctor);
    add_config_flag(doctor);
    add_directory(doctor);
  }

  void add_project_flags(CLI::App& command) {
    add_setting(command, "--base", "REF",
                "What to compare with (default: the pull request's base, or the default branch)");
    add_setting(command, "--state-dir", "DIR",
                "Where builds and history are kept (default: ~/.cache/joulegate)");
  }

  void add_search_flags(CLI::App& command) {
    add_setting(command, "--seed", "N", "The seed of the search (default: 1)");
    add_setting(command, "--jobs", "N", "Classes to search at a time (default: 1)");
    add_setting(command, "--policy", "NAME", "How classes share the budget: adaptive (the default) or equal");
    add_meter_flags(command);
  }

  void add_meter_flags(CLI::App& command) {
    add_setting(command, "--meter", "NAME", "auto (the default), rapl or estimate");
    add_setting(command, "--powercap-root", "DIR",
                "Where the RAPL counters are (default: /sys/class/powercap)");
  }

  void add_common_flags(CLI::App& command) {
    add_setting(command, "--budget", "AMOUNT",
                "For writing tests: 200J (the default), 0.1Wh, 10s or 50000evals");
    add_java_flag(command);
    add_report_flags(command);
  }

  void add_java_flag(CLI::App& command) {
    add_setting(command, "--java-home", "DIR", "The JDK (default: JAVA_HOME, else the one on PATH)");
  }

  void add_config_flag(CLI::App& command) {
    add_setting(command, "--config", "FILE", "The configuration (default: joulegate.toml)");
  }

  void add_report_flags(CLI::App& command) {
    add_config_flag(command);
    add_setting(command, "--report-dir", "DIR", "Where the report goes (default: .joulegate/report)");
    add_directory(command);
  }

  CLI::App& add_command(report::Job job, const char* name, const char* description) {
    return *app_.add_subcommand(name, description)->callback([this, job] { arguments_.job = job; });
  }

  void add_directory(CLI::App& command) {
    command.add_option("-C", arguments_.directory, "Run as if started in this folder")->type_name("DIR");
  }

  // The value is read where those of variables and the file are.
  void add_setting(CLI::App& command, const char* flag, const char* value_name, const char* description) {
    const auto keep = [this, flag](const std::string& value) { arguments_.flags[flag] = value; };
    command.add_option_function<std::string>(flag, keep, description)->type_name(value_name);
  }

  static CLI::Option* add_list(CLI::App& command, const char* flag, std::vector<std::string>& names,
                               const char* description) {
    return command.add_option(flag, names, description)->type_name("NAME")->take_all()->delimiter(',');
  }

  const CLI::App& command() const {
    return app_.get_subcommands().empty() ? app_ : *app_.get_subcommands().front();
  }

  void reject_extras() const {
    const bool has_command = &command() != &app_;
    for (const std::string& word : app_.remaining()) {
      if (word.starts_with('-'))
        reject(word + " is not a flag of joulegate itself. Put flags after the command.");
      std::vector<std::string> commands;
      for (const CLI::App* known : app_.get_subcommands({})) commands.push_back(known->get_name());
      reject("unknown command " + word + "." + suggestion(word, commands));
    }
    if (!has_command) return;
    for (const std::string& word : command().remaining()) {
      const std::string before = command().get_name() == "measure" ? "--" : "a flag";
      if (!word.starts_with('-')) reject("unexpected argument " + word + ". Put " + before + " before it.");
      std::vector<std::string> flags;
      for (const CLI::Option* known : command().get_options()) flags.push_back(known->get_name());
      const std::string flag = word.substr(0, word.find('='));
      reject(command().get_name() + " has no flag " + flag + "." + suggestion(flag, flags));
    }
  }

  static std::string suggestion(const std::string& word, const std::vector<std::string>& names) {
    const std::string meant = config::nearest(word, names);
    return config::edit_distance(word, meant) <= 2 ? " Did you mean " + meant + "?" : "";
  }

  [[noreturn]] void reject(const std::string& message) const {
    const std::string name = &command() == &app_ ? "" : command().get_name() + " ";
    throw UsageError(message + " See `joulegate " + name + "--help`.");
  }

  CLI::App app_{"Writes regression tests for a Java change, and gates it on the energy that its tests use.",
                "joulegate"};
  Arguments arguments_;
};

}  // namespace

Arguments parse_arguments(const std::vector<std::string>& words) { return Parser().parse(words); }

}  // namespace joulegate::cli
