// Keeps one comment of ours for each project on a pull request.
#pragma once

#include <chrono>

#include "forge/ci_job.hpp"

namespace joulegate::forge {

struct Comment {
  std::int64_t number = 0;  // of the pull request
  std::string project;      // its folder in the repository
  std::string markdown;
  std::vector<std::string>
      heads;                    // it is dropped unless the pull request is at one of them, if there are any
  std::string head_repository;  // likewise
  bool only_updates = false;    // an earlier comment, so that a failure that was mended does not stay
};

struct Posting {
  enum class Outcome { Created, Updated, NotNeeded, Stale, Failed };

  Outcome outcome = Outcome::Failed;
  std::string cause;  // of a failure, with its fix: one line, which never holds the token
};

// `environment` names the proxy. It never throws, and returns within `timeout`.
Posting post_comment(const Forge& forge, const Comment& comment, const Environment& environment,
                     std::chrono::milliseconds timeout);

}  // namespace joulegate::forge
