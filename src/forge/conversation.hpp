// The comments of one pull request, in each service's dialect. For this layer only.
#pragma once

#include "forge/api.hpp"

namespace joulegate::forge {

struct Tip {
  std::string commit;
  std::string repository;  // "owner/name"; empty on GitLab, and if the fork was deleted
};

// Every call may throw Refusal.
class Conversation {
 public:
  Conversation(const Forge& forge, const Url& api, std::int64_t number, const Environment& environment,
               RestClient::Clock::time_point deadline);

  Tip tip();
  // The id of a comment by the token's account that ends in `marker`.
  std::optional<std::int64_t> find(const std::string& marker);
  // False if it was deleted just now.
  bool update(std::int64_t id, const std::string& body);
  void create(const std::string& body);

 private:
  bool is_ours(const Json& comment);
  std::string ask_for_login();
  std::string comments_path() const;

  Service service_;
  std::string root_;
  std::string repository_;  // its path
  std::int64_t number_;
  RestClient client_;
  std::optional<std::string> login_;
};

}  // namespace joulegate::forge
