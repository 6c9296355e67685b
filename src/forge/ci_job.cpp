#include "forge/ci_job.hpp"

#include <fmt/core.h>

#include "forge/github.hpp"
#include "forge/gitlab.hpp"
#include "forge/url.hpp"
#include "support/text.hpp"

namespace joulegate::forge {

std::optional<CiJob> detect_job(const Environment& environment) {
  if (variable(environment, "GITLAB_CI") == "true") return gitlab_job(environment);
  if (!variable(environment, "GITHUB_REPOSITORY").empty()) return github_job(environment);
  return std::nullopt;
}

std::string name_of(Service service) {
  return service == Service::GitHub ? "GitHub" : service == Service::Gitea ? "Gitea" : "GitLab";
}

SourceLinks source_links(const CiJob& job, const std::string& commit) {
  if (!parse_url(job.clone_url) || !job.clone_url.ends_with(".git")) return {};
  const Service service = job.forge.service;
  const char* view = service == Service::GitHub  ? "blob"
                     : service == Service::Gitea ? "src/commit"
                                                 : "-/blob";
  return {fmt::format("{}/{}/{}", job.clone_url.substr(0, job.clone_url.rfind('.')), view, commit),
          service == Service::GitLab ? "-" : "-L"};
}

std::string apply_command(const CiJob& job, const std::string& artifact, const std::string& file) {
  const std::optional<Url> server = parse_url(job.server_url);
  if (artifact.empty() || job.run.empty() || !server) return "";
  if (job.forge.service == Service::GitHub) {
    return fmt::format(R"(d=$(mktemp -d) && gh run download {} -R {} -n {} -D "$d" && git apply "$d/{}")",
                       shell_word(job.run), shell_word(server->host + "/" + job.forge.repository),
                       shell_word(artifact), file);
  }
  if (job.forge.service != Service::GitLab) return "";
  const std::string url = fmt::format("{}/projects/{}/jobs/{}/artifacts/{}/{}", job.forge.api_url,
                                      job.run_project, job.run, percent_encoded(artifact), file);
  // Unlike PRIVATE-TOKEN, curl keeps this header from the storage host that GitLab redirects to.
  return R"(curl -fsSL ${GITLAB_TOKEN:+"-HAuthorization: Bearer $GITLAB_TOKEN"} )" + shell_word(url) +
         " | git apply";
}

}  // namespace joulegate::forge
