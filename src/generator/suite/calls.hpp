// Picks tests that run changed code to serve as a workload.
#pragma once

#include "generator/executor/executor.hpp"
#include "generator/search/archive.hpp"
#include "generator/testcase/operations.hpp"
#include "model/generation.hpp"

namespace joulegate::generator {

// `changed` is by method of the plan. Only tests that end normally are taken.
std::vector<GeneratedCall> choose_calls(const std::string& class_name, const Plan& plan,
                                        const std::vector<bool>& changed, const Archive& archive,
                                        Executor& executor, Operations& operations);

}  // namespace joulegate::generator
