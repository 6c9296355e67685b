#include "forge/url.hpp"

#include <gmock/gmock.h>

namespace joulegate::forge {
namespace {

using namespace ::testing;

TEST(Url, IsSplitIntoItsParts) {
  EXPECT_THAT(parse_url("https://forge.example/api/v3/"),
              Optional(FieldsAre("https", "", "", "forge.example", 443, "/api/v3")));
  EXPECT_THAT(parse_url("http://me:p%40@[::1]:8080"),
              Optional(FieldsAre("http", "me", "p@", "[::1]", 8080, "")));
  for (const char* text :
       {"", "forge.example", "ftp://a", "http://", "http://a:", "http://a:99999", "http://a b"})
    EXPECT_FALSE(parse_url(text)) << text;
}

TEST(Url, TheProxyIsSkippedForExemptDomains) {
  const Url target = *parse_url("https://api.forge.example");
  const auto proxy_despite = [&](const char* no_proxy) {
    return proxy_for(target, {{"HTTPS_PROXY", "proxy.example:3128"}, {"no_proxy", no_proxy}});
  };
  EXPECT_THAT(proxy_despite("orge.example"), Optional(FieldsAre("http", "", "", "proxy.example", 3128, "")));
  for (const char* exempt : {"*", "a, .forge.example", "api.forge.example:443"})
    EXPECT_FALSE(proxy_despite(exempt)) << exempt;
  EXPECT_FALSE(proxy_for(target, {{"http_proxy", "proxy.example"}}));
}

}  // namespace
}  // namespace joulegate::forge
