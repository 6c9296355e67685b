// Runs the git program within a time limit, and with a login where a server wants one.
#pragma once

#include <chrono>

#include "support/process.hpp"

namespace joulegate::git {

struct Access {
  std::string server_url;                                        // the login goes to no other
  std::string login;                                             // "user:token"; may be empty
  std::chrono::milliseconds timeout = std::chrono::seconds(90);  // for all calls together
  std::string ca_file;  // for that server, in place of the system's authorities
};

class Program {
 public:
  explicit Program(Access access);

  // `folder` has a ".git". It asks no questions and runs no hooks. Its output never holds the login.
  ProcessResult run(const fs::path& folder, const std::vector<std::string>& arguments, bool logs_in = false);
  // With the checkout's own credentials first.
  ProcessResult run_online(const fs::path& folder, const std::vector<std::string>& arguments);

 private:
  Access access_;
  std::chrono::milliseconds time_left_;
};

// The line in which git says why it failed.
std::string complaint_in(const ProcessResult& result);

}  // namespace joulegate::git
