#include "cli/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <CLI/Validators.hpp>
#if __has_include(<CLI/ExtraValidators.hpp>)
#include <CLI/ExtraValidators.hpp>
#endif
#include <algorithm>

#include "cli/completion.hpp"
#include "cli/examples.hpp"
#include "config/spelling.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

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
        examples_of("") +
        "\n\nExit codes: 0 passed, 1 the gate failed, 2 wrong call or configuration, 3 the job could not be "
        "done.");
    add_directory(app_);
    add_check();
    add_refresh();
    add_regenerate();
    add_merge();
    add_changes();
    add_generate();
    add_compare();
    add_runtool();
    add_measure();
    add_comment();
    add_warm();
    add_init();
    add_doctor();
    add_completion();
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
    if (!shell_.empty()) return {.answer = completion_script(app_, shell_)};
    return arguments_;
  }

 private:
  void add_check() {
    CLI::App& check = add_command(report::Job::Check, "check", "Test, measure and judge a pull request");
    add_project_flags(check);
    add_comment_flags(check);
    check.add_flag_callback(
        "--no-comment", [this] { arguments_.flags["--comment"] = "never"; }, "The same as --comment never");
    add_setting(check, "--commit-tests", "WHICH",
                "Push the tests to the pull request: off (the default), new or all");
    add_search_flags(check, "all cores");
    add_common_flags(check);
  }

  void add_forget_flag(CLI::App& command) {
    command.add_flag("--forget-deletions", arguments_.forgets_deletions,
                     "Let tests and suites that were deleted come back");
  }

  void add_refresh() {
    CLI::App& refresh = add_command(report::Job::Refresh, "refresh",
                                    "Write the new and re-recorded tests into the work tree");
    add_project_flags(refresh);
    add_forget_flag(refresh);
    add_search_flags(refresh, "all cores");
    add_common_flags(refresh);
  }

  void add_regenerate() {
    CLI::App& regenerate = add_command(report::Job::Regenerate, "regenerate",
                                       "Write better tests for the whole project into the work tree");
    regenerate
        .add_option("--shard", arguments_.regenerate.shard, "Do part I of N, with that part of the budget")
        ->type_name("I/N");
    add_forget_flag(regenerate);
    add_state_flag(regenerate);
    add_search_flags(regenerate, "all cores");
    add_common_flags(regenerate, "For writing tests (default: nightly_budget, which is 20kJ)");
  }

  void add_merge() {
    CLI::App& merge =
        add_command(report::Job::Merge, "merge", "Join the shards of regenerate, and write their tests");
    merge.add_option("folders", arguments_.merge.folders, "Their report folders")
        ->type_name("DIR")
        ->take_all()
        ->required();
    merge.add_flag("--pull-requests", arguments_.merge.opens_pull_requests,
                   "In CI: open or update one for each module");
    add_setting(merge, "--nightly-files", "N", "The most files in one of those (default: 20)");
    add_timeout_flag(merge);
    add_state_flag(merge);
    add_report_flags(merge);
  }

  void add_compare() {
    CLI::App& compare = add_command(report::Job::Compare, "compare",
                                    "Compare algorithms, or hand-written with generated tests");
    commands::CompareOptions& options = arguments_.compare;
    CLI::Option* classes = add_list(compare, "--class", options.classes,
                                    "The classes (default: up to 10 simple and 10 complex ones)");
    CLI::Option* class_path = compare
                                  .add_option("--class-path", options.class_path,
                                              "Class folders and jars (default: the project's build)")
                                  ->type_name("CP")
                                  ->needs(classes);
    CLI::Option* algorithms =
        add_list(compare, "--algorithm", options.algorithms, "The algorithms (default: all)");
    CLI::Option* seeds =
        compare.add_option("--seeds", options.seeds, "How many, from --seed on (default: 10)")
            ->type_name("N")
            ->check(CLI::Range(1, 1000).description(""));
    compare
        .add_flag("--hand-written", options.hand_written,
                  "Set the project's own tests against generated ones")
        ->excludes(class_path, algorithms, seeds);
    add_technique_flags(compare, options.strategy);
    add_profile_flag(compare, options.profile);
    add_state_flag(compare);
    add_search_flags(compare);
    add_common_flags(compare, "For each run (default: 2s); with --hand-written, for all classes");
  }

  void add_runtool() {
    CLI::App& runtool = add_command(report::Job::RunTool, "runtool",
                                    "Speak the JUGE contest's protocol on standard input and output");
    add_seed_flag(runtool);
    add_java_flag(runtool);
    add_directory(runtool);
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
    commands::GenerateOptions& options = arguments_.generate;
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
    generate.add_option("--algorithm")
        ->description(join(algorithm_names, ", ") + " (default: auto)")
        ->type_name("NAME")
        ->each([this](const std::string& name) {
          arguments_.generate.strategy.algorithm = algorithm_named(name);
        });
    add_technique_flags(generate, options.strategy);
    add_profile_flag(generate, options.profile);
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

  void add_comment() {
    CLI::App& comment =
        add_command(report::Job::Comment, "comment", "Post the report of an earlier check, as forks need");
    comment.add_option("folder", arguments_.report_folder, "The report folder")->type_name("DIR")->required();
    add_comment_flags(comment);
    add_directory(comment);
  }

  void add_warm() {
    CLI::App& warm = add_command(report::Job::Warm, "warm",
                                 "Build and test HEAD ahead of the pull requests that start from it");
    add_state_flag(warm);
    add_java_flag(warm);
    add_config_flag(warm);
    add_directory(warm);
  }

  void add_init() {
    CLI::App& init = add_command(report::Job::Init, "init", "Write a starting configuration and a CI job");
    init.add_option("--ci", arguments_.init.service, "github, gitlab, gitea or none (default: as detected)")
        ->type_name("NAME")
        ->check(CLI::IsMember({"github", "gitlab", "gitea", "none"}).description(""));
    init.add_option("--source", arguments_.init.source,
                    "The GitHub repository that the job gets joulegate from")
        ->type_name("OWNER/NAME");
    add_directory(init);
  }

  void add_completion() {
    CLI::App& completion = *app_.add_subcommand("completion", "Print the completion script for a shell");
    completion.footer(examples_of("completion"));
    completion.add_option("shell", shell_, "bash, zsh or fish")
        ->type_name("NAME")
        ->required()
        ->check(CLI::IsMember({"bash", "zsh", "fish"}).description(""));
  }

  static void add_technique_flags(CLI::App& command, Strategy& strategy) {
    add_list(command, "--with", strategy.with, "Search techniques to add to a named algorithm");
    add_list(command, "--without", strategy.without, "Search techniques to turn off");
  }

  static void add_profile_flag(CLI::App& command, bool& profile) {
    command.add_flag("--profile", profile, "Report where the joules go, by phase and by method");
  }

  void add_comment_flags(CLI::App& command) {
    add_setting(command, "--comment", "WHEN", "always (the default), on-failure or never");
    add_setting(command, "--artifact", "NAME",
                "The CI artifact that holds the report, for the download command");
    add_timeout_flag(command);
  }

  void add_timeout_flag(CLI::App& command) {
    add_setting(command, "--forge-timeout", "TIME",
                "For each of fetching, pushing and posting (default: 90s)");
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
    add_state_flag(command);
  }

  void add_state_flag(CLI::App& command) {
    add_setting(command, "--state-dir", "DIR",
                "Where builds and history are kept (default: ~/.cache/joulegate)");
  }

  void add_seed_flag(CLI::App& command) {
    add_setting(command, "--seed", "N", "The seed of the search (default: 1)");
  }

  void add_search_flags(CLI::App& command, const std::string& default_jobs = "1") {
    add_seed_flag(command);
    add_setting(command, "--jobs", "N", "Classes to search at a time (default: " + default_jobs + ")");
    add_setting(command, "--policy", "NAME", "How classes share the budget: adaptive (the default) or equal");
    add_meter_flags(command);
  }

  void add_meter_flags(CLI::App& command) {
    add_setting(command, "--meter", "NAME", "auto (the default), rapl or estimate");
    add_setting(command, "--powercap-root", "DIR",
                "Where the RAPL counters are (default: /sys/class/powercap)");
  }

  void add_common_flags(
      CLI::App& command,
      const char* budget = "For writing tests: 200J (the default), 0.1Wh, 10s or 50000evals") {
    add_setting(command, "--budget", "AMOUNT", budget);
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
    return *app_.add_subcommand(name, description)->footer(examples_of(name))->callback([this, job] {
      arguments_.job = job;
    });
  }

  void add_directory(CLI::App& command) {
    command.add_option("-C", arguments_.directory, "Run as if started in this folder")->type_name("DIR");
  }

  // The value is read where those of variables and the file are.
  void add_setting(CLI::App& command, const char* flag, const char* value_name,
                   const std::string& description) {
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
  std::string shell_;
};

}  // namespace

Arguments parse_arguments(const std::vector<std::string>& words) { return Parser().parse(words); }

}  // namespace joulegate::cli
