#include "commands/init.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "jvm/jdk.hpp"
#include "pipeline/workspace.hpp"
#include "project/layout.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::commands {
namespace {

constexpr std::string_view starting_config =
#include "starter.toml.inc"
    ;
constexpr std::string_view github_workflow =
#include "joulegate.yml.inc"
    ;
constexpr std::string_view gitlab_template =
#include "joulegate.gitlab-ci.yml.inc"
    ;
constexpr std::string_view placeholder = "OWNER/joulegate";  // as in ci-templates
constexpr int java_of_templates = 21;
constexpr const char* one_pipeline = R"(workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
      when: never
    - when: always
)";

std::string likely_service(const git::Repository& repository) {
  const std::string url = repository.origin_url();
  const auto has = [&](const char* name) { return fs::exists(repository.root() / name); };
  const auto is_at = [&](const char* word) {
    return url.substr(0, url.rfind('/')).find(word) != std::string::npos;
  };
  if (is_at("github")) return "github";
  if (is_at("gitlab") || has(".gitlab-ci.yml")) return "gitlab";
  return is_at("gitea") || is_at("codeberg") || has(".gitea") || has(".forgejo") ? "gitea" : "github";
}

// The one that `doctor` finds, with which the project is known to build.
int java_version(const config::Settings& settings, const Call& call) try {
  return jvm::find_jdk(settings.run.java_home.value, call.overrides.environment).version;
} catch (const JobError&) {
  return java_of_templates;
}

// A JSON string is valid YAML.
std::string yaml_string(const std::string& text) { return nlohmann::json(text).dump(); }

class Starter {
 public:
  Starter(fs::path root, std::string source, int java_version, report::Report& report)
      : root_(std::move(root)), source_(std::move(source)), java_version_(java_version), report_(report) {}

  bool offer(const fs::path& path, std::string_view text) {
    const bool is_new = !fs::exists(fs::symlink_status(root_ / path));
    if (is_new) write_file(root_ / path, text);
    report_.notes.push_back(fmt::format("{} {}.", is_new ? "Wrote" : "Kept your", path.string()));
    return is_new;
  }

  // Gitea would look for an action on its own server.
  void offer_workflow(const fs::path& folder, const std::string& host) {
    const std::string& project = report_.project;
    std::string text = replace_all(github_workflow, placeholder, host + source_);
    text = replace_all(text, fmt::format("java-version: {}", java_of_templates),
                       fmt::format("java-version: {}", java_version_));
    if (project::is_gradle_project(root_ / project))
      text = replace_all(text, "cache: maven", "cache: gradle");
    const std::string suffix = project.empty() ? "" : "-" + replace_all(project, "/", "-");
    if (!project.empty()) {
      text = replace_all(text, "name: joulegate\n", "name: " + yaml_string("joulegate" + suffix) + "\n");
      text += fmt::format("        with:\n          working-directory: {}\n", yaml_string(project));
    }
    offer(folder / "workflows" / ("joulegate" + suffix + ".yml"), text);
  }

  void offer_gitlab_job() {
    offer(".gitlab/joulegate.yml", gitlab_template);
    std::string include = fmt::format(
        "include:\n  - local: .gitlab/joulegate.yml\n    inputs:\n      source: https://github.com/{}.git\n",
        source_);
    if (java_version_ != java_of_templates)
      include += fmt::format("      image: maven:3-eclipse-temurin-{}\n", java_version_);
    if (!report_.project.empty())
      include += fmt::format("      directory: {}\n", yaml_string(report_.project));
    if (!offer(".gitlab-ci.yml", include + one_pipeline)) {
      report_.notes.push_back(
          "Add this to it. Without such workflow rules, a merge request's pipeline would hold only "
          "joulegate, "
          "and could pass while your other jobs fail:\n" +
          include + one_pipeline);
    }
    report_.notes.emplace_back(
        "For comments, put an access token with the scope api in the CI/CD variable JOULEGATE_TOKEN: masked, "
        "not protected, and for the environment joulegate-comment alone, so that no job which runs the "
        "project's code has it.");
  }

 private:
  fs::path root_;
  std::string source_;
  int java_version_;
  report::Report& report_;
};

}  // namespace

Ending init(const Call& call, const InitOptions& options) {
  return pipeline::run_guarded(report::Job::Init, [&](report::Report& report) {
    const std::string source = options.source.empty() ? JOULEGATE_REPOSITORY : options.source;
    if (split(source, '/').size() != 2 || shell_word(source) != source)
      throw UsageError(
          "--source names a repository on GitHub that holds joulegate. Write it like acme/joulegate.");
    const Workspace workspace = pipeline::open_project(call, report);
    const fs::path& root = workspace.repository.root();
    const std::string service =
        options.service.empty() ? likely_service(workspace.repository) : options.service;
    Starter starter(root, source, java_version(workspace.settings, call), report);
    const bool is_informational =
        starter.offer(fs::path(report.project) / config::default_file_name, starting_config);
    if (service == "github") starter.offer_workflow(".github", "");
    if (service == "gitea")
      starter.offer_workflow(fs::exists(root / ".forgejo") ? ".forgejo" : ".gitea", "https://github.com/");
    if (service == "gitlab") starter.offer_gitlab_job();
    if (service != "none" && source == placeholder)
      report.notes.push_back(
          fmt::format("Replace {} with the repository that you get joulegate from.", placeholder));
    if (is_informational)
      report.notes.emplace_back("The gate only reports, until you remove informational = true.");
  });
}

}  // namespace joulegate::commands
