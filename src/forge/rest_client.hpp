// JSON requests to one server, all within one deadline.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "forge/url.hpp"

namespace httplib {
class Client;
}

namespace joulegate::forge {

struct Reply {
  int status = 0;    // 0 if there was no answer
  std::string body;  // without an answer: why
  bool has_next_page = false;
  std::optional<std::chrono::seconds> retry_after;  // if a rate limit was hit, or the server asks for a pause

  bool succeeded() const { return status >= 200 && status < 300; }
  bool is_passing_fault() const { return status == 0 || status >= 500 || retry_after; }
};

// Follows no redirect, so the headers reach no other host.
class RestClient {
 public:
  using Clock = std::chrono::steady_clock;

  // `ca_file` may be empty.
  RestClient(const Url& server, const std::optional<Url>& proxy, const std::string& ca_file,
             std::map<std::string, std::string> headers, Clock::time_point deadline);
  ~RestClient();

  Reply send(const std::string& method, const std::string& path, const std::string& json = "");

 private:
  std::unique_ptr<httplib::Client> client_;
  std::optional<Url> proxy_;
  std::map<std::string, std::string> headers_;
  Clock::time_point deadline_;
};

}  // namespace joulegate::forge
