// Web addresses, and the proxy that the environment names for one.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/environment.hpp"

namespace joulegate::forge {

struct Url {
  std::string scheme;  // "http" or "https"
  std::string user;
  std::string password;
  std::string host;  // an IPv6 address keeps its brackets
  int port = 0;
  std::string path;  // without a slash at the end
};

std::optional<Url> parse_url(std::string_view text);

// By https_proxy, http_proxy and no_proxy, in either case.
std::optional<Url> proxy_for(const Url& target, const Environment& environment);

}  // namespace joulegate::forge
