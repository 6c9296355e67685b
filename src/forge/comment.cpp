#include "forge/comment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "forge/conversation.hpp"
#include "support/text.hpp"

namespace joulegate::forge {
namespace {

using Outcome = Posting::Outcome;

constexpr int most_attempts = 4;
constexpr std::chrono::milliseconds first_pause(250);

// A hash, as a folder's name could end the comment that hides it.
std::string marker_for(const std::string& project) {
  return project.empty() ? "<!-- joulegate -->"
                         : fmt::format("<!-- joulegate {:016x} -->", stable_hash(project));
}

// The marker comes last, so that the verdict stays the first line of a notification.
std::string body_of(const Comment& comment) {
  constexpr std::size_t longest = 65'000;  // GitHub takes 65,536 characters
  std::string text = comment.markdown;
  if (text.size() > longest)
    text = text.substr(0, std::min(text.rfind('\n', longest), longest)) +
           "\n\nCut short here. The whole report is report.md.";
  return text + "\n\n" + marker_for(comment.project);
}

const char* needed_rights(Service service) {
  return service == Service::GitLab ? "The token needs the scope api, and at least the role Reporter."
                                    : "The token needs \"pull-requests: write\". A fork's does not get it: "
                                      "post from a second workflow, with `joulegate comment`.";
}

bool is_stale(Conversation& conversation, const Comment& comment) {
  if (comment.heads.empty()) return false;
  const Tip tip = conversation.tip();
  return std::ranges::count(comment.heads, tip.commit) == 0 ||
         (!comment.head_repository.empty() && tip.repository != comment.head_repository);
}

// Each attempt looks for our comment afresh, as a request can fail after it took effect.
Posting put(Conversation& conversation, const Comment& comment, Service service,
            RestClient::Clock::time_point deadline) {
  std::optional<Reply> unanswered;  // a POST that may still take effect, and so is not repeated
  for (int attempt = 1;; ++attempt) {
    bool is_creating = false;
    try {
      if (is_stale(conversation, comment)) return {Outcome::Stale};
      const std::optional<std::int64_t> id = conversation.find(marker_for(comment.project));
      if (id && conversation.update(*id, body_of(comment))) return {Outcome::Updated};
      if (comment.only_updates) return {Outcome::NotNeeded};
      if (unanswered) throw Refusal(*unanswered);
      is_creating = true;
      conversation.create(body_of(comment));
      return {Outcome::Created};
    } catch (const Refusal& refusal) {
      const Reply& reply = refusal.reply;
      if (is_creating && (reply.status == 0 || reply.status == 502 || reply.status == 504))
        unanswered = reply;
      const std::chrono::milliseconds pause =
          reply.retry_after ? *reply.retry_after : first_pause * attempt * attempt;
      if (!reply.is_passing_fault() || attempt == most_attempts ||
          RestClient::Clock::now() + pause >= deadline)
        return {.cause = explain(reply, service, needed_rights(service))};
      std::this_thread::sleep_for(pause);
    }
  }
}

Posting post(const Forge& forge, const Comment& comment, const Environment& environment,
             std::chrono::milliseconds timeout) try {
  const auto deadline = RestClient::Clock::now() + timeout;
  Conversation conversation(forge, api_of(forge), comment.number, environment, deadline);
  return put(conversation, comment, forge.service, deadline);
} catch (const std::exception& error) {
  return {.cause = error.what()};
}

}  // namespace

Posting post_comment(const Forge& forge, const Comment& comment, const Environment& environment,
                     std::chrono::milliseconds timeout) {
  Posting posting = post(forge, comment, environment, timeout);
  posting.cause = fit_for_log(posting.cause, forge);
  return posting;
}

}  // namespace joulegate::forge
