#include "forge/github.hpp"

#include <charconv>
#include <fstream>

#include "forge/json_at.hpp"
#include "support/text.hpp"

namespace joulegate::forge {
namespace {

constexpr std::string_view branches = "refs/heads/";

// A missing or broken payload has no fields.
Json read_event(const Environment& environment) try {
  std::ifstream file(variable(environment, "GITHUB_EVENT_PATH"));
  return Json::parse(file);
} catch (const std::exception&) {
  return Json::object();
}

// From "refs/pull/N/merge"; 0 for any other ref.
std::int64_t number_in_ref(std::string_view ref) {
  constexpr std::string_view prefix = "refs/pull/";
  std::int64_t number = 0;
  if (ref.starts_with(prefix)) std::from_chars(ref.data() + prefix.size(), ref.data() + ref.size(), number);
  return number;
}

std::vector<std::string> bases_of(const Environment& environment, const Json& event) {
  std::vector<std::string> bases;
  const auto add_commit = [&](const char* pointer) {
    if (is_commit_id(text_at(event, pointer))) bases.push_back(text_at(event, pointer));
  };
  // The first parent of the test merge is exact. The branch may have moved on, and the payload may lag.
  const std::string ref = variable(environment, "GITHUB_REF");
  const std::string commit = variable(environment, "GITHUB_SHA");
  if (number_in_ref(ref) > 0 && ref.ends_with("/merge") && is_commit_id(commit) &&
      text_at(event, "/pull_request/head/sha") != commit) {
    bases.push_back(commit + "^1");
  }
  const std::string branch = variable(environment, "GITHUB_BASE_REF");
  if (!branch.empty()) bases.push_back("refs/remotes/origin/" + branch);
  add_commit("/pull_request/base/sha");
  add_commit("/merge_group/base_sha");
  if (!branch.empty()) bases.push_back("refs/heads/" + branch);
  // For a pull request, the default branch would blame this change for those of others.
  if (!bases.empty()) return bases;
  if (variable(environment, "GITHUB_EVENT_NAME") == "push") add_commit("/before");
  if (const std::string trunk = text_at(event, "/repository/default_branch"); !trunk.empty())
    bases.push_back("refs/remotes/origin/" + trunk);
  return bases;
}

Forge forge_of(const Environment& environment) {
  const bool is_gitea =
      variable(environment, "FORGEJO_ACTIONS") == "true" || variable(environment, "GITEA_ACTIONS") == "true";
  Forge forge{.service = is_gitea ? Service::Gitea : Service::GitHub,
              .api_url = variable(environment, "GITHUB_API_URL"),
              .repository = variable(environment, "GITHUB_REPOSITORY"),
              .token = variable(environment, "JOULEGATE_TOKEN"),
              .ca_file = variable(environment, "NODE_EXTRA_CA_CERTS")};  // which the runner itself needs
  if (forge.token.empty()) forge.token = variable(environment, "GITHUB_TOKEN");
  return forge;
}

}  // namespace

CiJob github_job(const Environment& environment) {
  const Json event = read_event(environment);
  CiJob job{.forge = forge_of(environment),
            .number = number_at(event, "/pull_request/number"),
            .head = text_at(event, "/pull_request/head/sha"),
            .bases = bases_of(environment, event),
            .server_url = variable(environment, "GITHUB_SERVER_URL"),
            .run = variable(environment, "GITHUB_RUN_ID")};
  if (job.number <= 0) job.number = number_in_ref(variable(environment, "GITHUB_REF"));
  if (text_at(event, "/pull_request/head/repo/full_name") == job.forge.repository)
    job.branch = text_at(event, "/pull_request/head/ref");
  if (const std::string ref = variable(environment, "GITHUB_REF"); ref.starts_with(branches))
    job.own_branch = ref.substr(branches.size());
  job.clone_url = job.server_url + "/" + job.forge.repository + ".git";
  if (!job.forge.token.empty()) job.fetch_login = "x-access-token:" + job.forge.token;

  const std::string event_name = variable(environment, "GITHUB_EVENT_NAME");
  if (event_name == "pull_request_target") job.kind = CiJob::Kind::Privileged;
  if (event_name == "workflow_run") {
    job.kind = CiJob::Kind::FollowUp;
    job.head = text_at(event, "/workflow_run/head_sha");
    job.head_repository = text_at(event, "/workflow_run/head_repository/full_name");
    job.run = std::to_string(number_at(event, "/workflow_run/id"));
  }
  return job;
}

}  // namespace joulegate::forge
