// Finds, opens and updates the pull requests that come from one of the repository's own branches.
#pragma once

#include <chrono>

#include "forge/ci_job.hpp"

namespace joulegate::forge {

struct Proposal {
  std::int64_t number = 0;
  bool is_open = false;
  std::string body;
  std::string head;  // a commit
};

// Everything throws JobError, which never holds the token.
class Proposals {
 public:
  // `environment` names the proxy, and `timeout` is for each call.
  Proposals(Forge forge, Environment environment, std::chrono::milliseconds timeout);

  // Open, merged and closed.
  std::vector<Proposal> from_branch(const std::string& branch) const;
  // Returns its number.
  std::int64_t open(const std::string& branch, const std::string& base, const std::string& title,
                    const std::string& body) const;
  void update(std::int64_t number, const std::string& title, const std::string& body) const;
  void close(std::int64_t number, const std::string& body) const;

 private:
  struct Answer;
  Answer ask(const std::string& method, const std::string& suffix, const std::string& json) const;
  bool is_gitlab() const { return forge_.service == Service::GitLab; }

  Forge forge_;
  Environment environment_;
  std::chrono::milliseconds timeout_;
};

}  // namespace joulegate::forge
