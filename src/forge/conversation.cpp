#include "forge/conversation.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace joulegate::forge {
namespace {

constexpr int most_pages = 100;
constexpr std::int64_t gitea_actions_account = -2;

std::string with_body(const std::string& body) { return dump({{"body", body}}); }

// Empty if the token may not ask. A passing fault must not look like that.
std::string login_in(const Reply& reply, const char* pointer) {
  if (reply.is_passing_fault()) throw Refusal(reply);
  return reply.succeeded() ? text_at(parse(reply), pointer) : "";
}

}  // namespace

Conversation::Conversation(const Forge& forge, const Url& api, std::int64_t number,
                           const Environment& environment, RestClient::Clock::time_point deadline)
    : service_(forge.service),
      root_(api.path),
      repository_(repository_path(forge, api)),
      number_(number),
      client_(api, proxy_for(api, environment), forge.ca_file, headers_for(forge), deadline) {}

Tip Conversation::tip() {
  const bool is_gitlab = service_ == Service::GitLab;
  const Json json = parse(require_success(client_.send(
      "GET", fmt::format("{}/{}/{}", repository_, is_gitlab ? "merge_requests" : "pulls", number_))));
  Tip found{text_at(json, is_gitlab ? "/sha" : "/head/sha"), text_at(json, "/head/repo/full_name")};
  if (!is_commit_id(found.commit)) throw Refusal({.body = "the answer is no pull request"});
  return found;
}

std::optional<std::int64_t> Conversation::find(const std::string& marker) {
  // Only the page's number is taken from the server: the address in its link could name another host.
  for (int page = 1; page <= most_pages; ++page) {
    const Reply reply =
        require_success(client_.send("GET", fmt::format("{}?per_page=100&page={}", comments_path(), page)));
    const Json comments = parse(reply);
    if (!comments.is_array()) throw Refusal({.body = "the answer is no list of comments"});
    for (const Json& comment : comments) {
      if (trim(text_at(comment, "/body")).ends_with(marker) && is_ours(comment))
        return number_at(comment, "/id");
    }
    // Gitea gives all comments on every page.
    if (!reply.has_next_page || service_ == Service::Gitea) return std::nullopt;
  }
  throw Refusal({.body = "the list of comments does not end"});
}

bool Conversation::update(std::int64_t id, const std::string& body) {
  Reply reply =
      service_ == Service::GitLab
          ? client_.send("PUT", fmt::format("{}/{}", comments_path(), id), with_body(body))
          : client_.send("PATCH", fmt::format("{}/issues/comments/{}", repository_, id), with_body(body));
  return reply.status != 404 && require_success(std::move(reply)).succeeded();
}

void Conversation::create(const std::string& body) {
  require_success(client_.send("POST", comments_path(), with_body(body)));
}

// Anyone can paste the marker.
bool Conversation::is_ours(const Json& comment) {
  if (!login_) login_ = ask_for_login();
  if (service_ == Service::Gitea && login_->empty())
    return number_at(comment, "/user/id") == gitea_actions_account;
  if (login_->empty()) throw Refusal({.body = "the server does not say whose token it is"});
  if (service_ != Service::GitLab) return text_at(comment, "/user/login") == *login_;
  return text_at(comment, "/author/username") == *login_ && comment.value("system", Json()) != true;
}

std::string Conversation::ask_for_login() {
  std::string login =
      login_in(client_.send("GET", root_ + "/user"), service_ == Service::GitLab ? "/username" : "/login");
  if (!login.empty() || service_ != Service::GitHub) return login;
  // The token of a job or an app may ask only this way.
  const std::string graphql =
      root_.substr(0, root_.ends_with("/v3") ? root_.size() - 3 : root_.size()) + "/graphql";
  login = login_in(client_.send("POST", graphql, R"({"query": "{viewer{login}}"})"), "/data/viewer/login");
  if (login.empty()) login = "github-actions";
  return login.ends_with("[bot]") ? login : login + "[bot]";
}

std::string Conversation::comments_path() const {
  if (service_ == Service::GitLab) return fmt::format("{}/merge_requests/{}/notes", repository_, number_);
  return fmt::format("{}/issues/{}/comments", repository_, number_);
}

}  // namespace joulegate::forge
