#include "forge/url.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "support/text.hpp"

namespace joulegate::forge {
namespace {

constexpr auto npos = std::string_view::npos;

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    if (text[at] == '%' && at + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      at += 2;
    } else {
      decoded += text[at];
    }
  }
  return decoded;
}

std::string in_either_case(const Environment& environment, std::string name) {
  auto found = environment.find(name);
  if (found == environment.end()) {
    for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
    found = environment.find(name);
  }
  return found == environment.end() ? "" : found->second;
}

bool is_exempt(const Url& target, std::string_view entry) {
  if (entry == "*") return true;
  if (entry.starts_with('*')) entry.remove_prefix(1);
  if (entry.starts_with('.')) entry.remove_prefix(1);
  const std::string domain = "." + std::string(entry);
  const std::string host = "." + target.host;
  return host.ends_with(domain) || (host + ":" + std::to_string(target.port)).ends_with(domain);
}

}  // namespace

std::optional<Url> parse_url(std::string_view text) {
  const std::size_t scheme_end = text.find("://");
  Url url{.scheme = std::string(text.substr(0, scheme_end))};
  if (scheme_end == npos || (url.scheme != "http" && url.scheme != "https")) return std::nullopt;
  text.remove_prefix(scheme_end + 3);
  while (text.ends_with('/')) text.remove_suffix(1);
  std::string_view authority = text.substr(0, text.find('/'));
  url.path = text.substr(authority.size());

  if (const std::size_t at = authority.rfind('@'); at != npos) {
    const std::size_t colon = std::min(authority.find(':'), at);
    url.user = percent_decoded(authority.substr(0, colon));
    if (colon < at) url.password = percent_decoded(authority.substr(colon + 1, at - colon - 1));
    authority.remove_prefix(at + 1);
  }
  url.port = url.scheme == "https" ? 443 : 80;
  if (const std::size_t colon = authority.rfind(':'); colon != npos && !authority.ends_with(']')) {
    const char* end = authority.data() + authority.size();
    const auto parsed = std::from_chars(authority.data() + colon + 1, end, url.port);
    if (parsed.ec != std::errc() || parsed.ptr != end || url.port < 1 || url.port > 65535)
      return std::nullopt;
    authority = authority.substr(0, colon);
  }
  url.host = authority;
  if (url.host.empty() || url.host.find_first_of(" ?#\r\n") != npos) return std::nullopt;
  return url;
}

std::optional<Url> proxy_for(const Url& target, const Environment& environment) {
  const std::string proxy = in_either_case(environment, target.scheme + "_proxy");
  const auto exempts = [&](const std::string& entry) { return is_exempt(target, trim(entry)); };
  if (proxy.empty() || std::ranges::any_of(split(in_either_case(environment, "no_proxy"), ','), exempts))
    return std::nullopt;
  return parse_url(proxy.find("://") == npos ? "http://" + proxy : proxy);
}

}  // namespace joulegate::forge
