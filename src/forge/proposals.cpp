#include "forge/proposals.hpp"

#include <fmt/core.h>

#include <thread>

#include "forge/api.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace joulegate::forge {
namespace {

constexpr int most_proposal_pages = 20;
constexpr int most_proposal_attempts = 3;

// Anyone can open a pull request from a fork's branch of the same name.
bool is_from(const Json& pull, const std::string& branch, bool is_gitlab) {
  if (is_gitlab) {
    return text_at(pull, "/source_branch") == branch &&
           number_at(pull, "/source_project_id") == number_at(pull, "/target_project_id");
  }
  // Once the branch is deleted, Gitea has its name only in the label.
  return (text_at(pull, "/head/ref") == branch || text_at(pull, "/head/label") == branch) &&
         number_at(pull, "/head/repo/id") == number_at(pull, "/base/repo/id");
}

}  // namespace

struct Proposals::Answer {
  Json json;
  bool has_next_page = false;
};

Proposals::Proposals(Forge forge, Environment environment, std::chrono::milliseconds timeout)
    : forge_(std::move(forge)), environment_(std::move(environment)), timeout_(timeout) {
  api_of(forge_);
}

Proposals::Answer Proposals::ask(const std::string& method, const std::string& suffix,
                                 const std::string& json) const {
  const Url api = api_of(forge_);
  const auto deadline = RestClient::Clock::now() + timeout_;
  RestClient client(api, proxy_for(api, environment_), forge_.ca_file, headers_for(forge_), deadline);
  const std::string path =
      repository_path(forge_, api) + (is_gitlab() ? "/merge_requests" : "/pulls") + suffix;
  for (int attempt = 1;; ++attempt) {
    const Reply reply = client.send(method, path, json);
    if (reply.succeeded()) return {parse(reply), reply.has_next_page};
    // A POST that got no answer may have taken effect.
    const bool may_pass = method == "POST" ? reply.retry_after.has_value() : reply.is_passing_fault();
    const std::chrono::seconds pause = reply.retry_after.value_or(std::chrono::seconds(attempt));
    if (!may_pass || attempt == most_proposal_attempts || RestClient::Clock::now() + pause >= deadline) {
      const char* rights =
          is_gitlab() ? "The token needs the scopes api and write_repository, and the role Developer."
                      : "The token needs \"contents: write\" and \"pull-requests: write\", and the "
                        "repository must allow workflows to create pull requests.";
      throw JobError(fit_for_log(explain(reply, forge_.service, rights), forge_));
    }
    std::this_thread::sleep_for(pause);
  }
}

std::vector<Proposal> Proposals::from_branch(const std::string& branch) const {
  const std::string owner = forge_.repository.substr(0, forge_.repository.find('/'));
  const std::string filter = is_gitlab() ? "source_branch=" + percent_encoded(branch)
                             : forge_.service == Service::GitHub
                                 ? "head=" + percent_encoded(owner + ":" + branch)
                                 : "sort=recentupdate&limit=50";
  std::vector<Proposal> found;
  for (int page = 1; page <= most_proposal_pages; ++page) {
    const Answer answer = ask("GET", fmt::format("?state=all&{}&per_page=100&page={}", filter, page), "");
    if (!answer.json.is_array())
      throw JobError("the server's answer is no list of pull requests. Check the address of its API.");
    for (const Json& pull : answer.json) {
      if (!is_from(pull, branch, is_gitlab())) continue;
      found.push_back({number_at(pull, is_gitlab() ? "/iid" : "/number"),
                       text_at(pull, "/state").starts_with("open"),
                       text_at(pull, is_gitlab() ? "/description" : "/body"),
                       text_at(pull, is_gitlab() ? "/sha" : "/head/sha")});
    }
    if (!answer.has_next_page) break;
  }
  return found;
}

std::int64_t Proposals::open(const std::string& branch, const std::string& base, const std::string& title,
                             const std::string& body) const {
  const Json wanted = is_gitlab() ? Json{{"source_branch", branch},
                                         {"target_branch", base},
                                         {"title", title},
                                         {"description", body},
                                         {"remove_source_branch", true}}
                                  : Json{{"head", branch}, {"base", base}, {"title", title}, {"body", body}};
  return number_at(ask("POST", "", dump(wanted)).json, is_gitlab() ? "/iid" : "/number");
}

void Proposals::update(std::int64_t number, const std::string& title, const std::string& body) const {
  ask(is_gitlab() ? "PUT" : "PATCH", fmt::format("/{}", number),
      dump({{"title", title}, {is_gitlab() ? "description" : "body", body}}));
}

void Proposals::close(std::int64_t number, const std::string& body) const {
  ask(is_gitlab() ? "PUT" : "PATCH", fmt::format("/{}", number),
      dump(is_gitlab() ? Json{{"state_event", "close"}, {"description", body}}
                       : Json{{"state", "closed"}, {"body", body}}));
}

}  // namespace joulegate::forge
