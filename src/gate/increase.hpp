// The gate's verdict on max_increase.
#pragma once

#include "model/measurement.hpp"
#include "model/verdict.hpp"

namespace joulegate::gate {

// Adds the reasons or the warning, and the entries that would accept a failure.
void check_increase(const Measurement& measurement, const Limits& limits, Verdict& verdict);

// Fails on SQL that now runs once for each item, and offers the entries that would accept it.
void check_statements(const std::vector<RepeatedStatement>& statements, Verdict& verdict);

// For the calls of a repository or a remote client that now run once for each item.
void check_round_trips(const std::vector<CostlyCall>& calls, const Limits& limits, Verdict& verdict);

}  // namespace joulegate::gate
