// What a CI job's environment says about the change that it runs for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/source_links.hpp"
#include "support/environment.hpp"

namespace joulegate::forge {

enum class Service { GitHub, Gitea, GitLab };

// A repository on a server. No address has a default: the token goes only where the job says.
struct Forge {
  Service service = Service::GitHub;
  std::string api_url;
  std::string repository;  // "owner/name", or GitLab's number
  std::string token;       // may be empty
  std::string ca_file;     // trusted besides the system's authorities
};

struct CiJob {
  enum class Kind {
    Ordinary,
    Privileged,  // it has secrets on a stranger's behalf, and must not run their code
    FollowUp,    // it was started by the end of the run that `run` and `head` describe
  };

  Forge forge;
  Kind kind = Kind::Ordinary;
  std::int64_t number = 0;         // of the pull request; 0 for other events
  std::string head;                // the tip of the pull request's branch
  std::string head_repository;     // "owner/name"; only in a follow-up
  std::string branch;              // the pull request's; empty if it is in a fork
  std::string own_branch;          // that the job runs on, if it is not for a pull request or a tag
  std::vector<std::string> bases;  // revisions, best first
  std::string server_url;
  std::string clone_url;
  std::string fetch_login;  // "user:token" that may read the repository
  std::string run;          // whose artifacts hold the report
  std::string run_project;  // on GitLab a fork's pipeline has its own
};

// None outside GitHub Actions, Gitea or Forgejo Actions, and GitLab CI.
std::optional<CiJob> detect_job(const Environment& environment);

std::string name_of(Service service);

SourceLinks source_links(const CiJob& job, const std::string& commit);

// A shell command that downloads a file of the job's artifact and gives it to `git apply`. Empty if the
// service has no way to do that.
std::string apply_command(const CiJob& job, const std::string& artifact, const std::string& file);

}  // namespace joulegate::forge
