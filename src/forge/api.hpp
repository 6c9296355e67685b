// What all requests to a service have in common. For this layer only.
#pragma once

#include <stdexcept>

#include "forge/ci_job.hpp"
#include "forge/json_at.hpp"
#include "forge/rest_client.hpp"

namespace joulegate::forge {

struct Refusal : std::runtime_error {
  explicit Refusal(Reply refused) : std::runtime_error("request refused"), reply(std::move(refused)) {}
  Reply reply;
};

// Throws JobError, with the fix, if the address or the token cannot be used.
Url api_of(const Forge& forge);
std::string repository_path(const Forge& forge, const Url& api);
std::map<std::string, std::string> headers_for(const Forge& forge);

// Throws Refusal.
Reply require_success(Reply reply);
Json parse(const Reply& reply);
std::string dump(const Json& json);

// The cause and the fix. `needed_rights` is a sentence for a token that may not do it.
std::string explain(const Reply& reply, Service service, const std::string& needed_rights);
// One short line without the token. In a job's log, a new line could start a workflow command.
std::string fit_for_log(std::string text, const Forge& forge);

}  // namespace joulegate::forge
