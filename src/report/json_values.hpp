// The fields that the model's values have in report.json, and in the nightly job's files.
#pragma once

#include <limits>

#include "report/json_mapping.hpp"
#include "report/report.hpp"

namespace joulegate::report {

void map_commit(auto& io, std::string_view path, std::string& id) {
  io(path, id);
  io.require(is_commit_id(id), path, "the id of a commit");
}

void map_count(auto& io, std::string_view covered, std::string_view total, CoverageCount& count) {
  io(covered, count.covered);
  io(total, count.total);
  io.require(count.covered <= count.total, covered, "a whole number in range");
}

// Of lines and branches.
void map_counts(auto& io, auto& counts) {
  map_count(io, "lines_covered", "lines", counts.line);
  map_count(io, "branches_covered", "branches", counts.branch);
}

void map_counts_and_ratios(auto& io, auto& counts) {
  map_counts(io, counts);
  if (counts.line.ratio()) io.write_only("line", counts.line.ratio());
  if (counts.branch.ratio()) io.write_only("branch", counts.branch.ratio());
}

void map_fields(auto& io, Counts& counts) { map_counts_and_ratios(io, counts); }
void map_fields(auto& io, ClassCoverage& coverage) { map_counts_and_ratios(io, coverage); }

void map_fields(auto& io, Coverage& coverage) {
  map_counts_and_ratios(io, coverage);
  if (!coverage.classes.empty()) io.write_only("classes", coverage.classes);
  if (!io.has("changed_lines", coverage.changed_line.total > 0)) return;
  map_count(io, "changed_lines.covered", "changed_lines.total", coverage.changed_line);
  io("changed_lines.missed", coverage.missed_lines);
}

void map_fields(auto& io, UncoveredLines& range) {
  io("file", range.file);
  io("first", range.first);
  io("last", range.last);
}

void map_fields(auto& io, ExampleTest& test) {
  io("suite", test.suite);
  io("code", test.code);
}

void map_fields(auto& io, MutantCount& count) {
  io("killed", count.killed);
  io("total", count.total);
}

// What every file says of a class's result.
void map_figures(auto& io, ClassResult& result) {
  io("reason", result.reason);
  io("tests", result.tests);
  io("new_tests", result.new_tests);
  io.if_set("mutants", result.mutants);
  io("evaluations", result.evaluations);
  io("joules", result.joules);
  io("search_cpu_seconds", result.search_cpu_seconds);
}

void map_fields(auto& io, ClassResult& result) {
  io("name", result.name);
  io("status", result.status);
  map_figures(io, result);
}

void map_fields(auto& io, BehaviourChange& change) {
  io("class", change.class_name);
  io("test", change.test);
  io("was", change.was);
  io("now", change.now);
  io("fails_gate", change.fails_gate);
  io.if_set("call", change.call);
  io.if_set("repair", change.repair);
}

void map_fields(auto& io, EnergyChange& change) {
  io("ratio", change.ratio);
  io("low", change.low);
  // JSON has null for infinity.
  if (io.has("high", true)) {
    io("high", change.high);
  } else {
    change.high = std::numeric_limits<double>::infinity();
  }
  io("pairs", change.pairs);
  if (change.is_counted()) io.write_only("counted", true);
  io("outcome", change.outcome);
  io("tests", change.tests);
  io("base_joules", change.base_joules);
  io("first_run", change.first_run);
  io("scope.kind", change.scope.kind);
  io("scope.classes", change.scope.classes);
  io.if_set("scope.name", change.scope.name);
  io.if_set("scope.module", change.scope.module);
  io.if_set("max_increase", change.max_increase);
  io.if_set("least_floor", change.least_floor);
}

void map_fields(auto& io, CountedWork& work) {
  io.write_only("ratio", work.ratio());
  io("tests", work.tests);
  io("suspects", work.suspects);
  for (const auto& [side, counts] : {std::pair(".base", &work.base), std::pair(".head", &work.head)}) {
    io(std::string("bytecodes") + side, counts->bytecodes);
    io(std::string("allocated_bytes") + side, counts->allocated_bytes);
    io(std::string("system_calls") + side, counts->system_calls);
    io(std::string("statements") + side, counts->statements);
  }
}

void map_fields(auto& io, RepeatedStatement& found) {
  io("statement", found.statement);
  io.if_set("method", found.method);
  io.if_set("file", found.file);
  io.if_set("line", found.line);
  io("times", found.times);
  io("test", found.test);
  io("statements.base", found.base_statements);
  io("statements.head", found.head_statements);
  io.if_set("accepted", found.is_accepted);
}

void map_fields(auto& io, CostPoint& point) {
  io("size", point.size);
  io.if_set("base", point.base);
  io("head", point.head);
}

template <typename Io>
void map_fields(Io& io, CostlyCall& call) {
  io("method", call.method);
  io("size", call.size);
  if (io.has("ratio", call.change.has_value()))
    map_fields(io, call.change ? *call.change : call.change.emplace());
  io.write_only("reproducer", call.reproducer());
  io("class", call.class_name);
  io("called", call.called);
  io("code", call.code);
  io.if_set("grows", call.grown);
  io.if_set("repeated_call", call.repeated);
  io.if_set("times", call.times);
  io.if_set("hangs", call.hangs);
  io.if_set("passes_because", call.excuse);
  io.if_set("is_cheaper", call.is_cheaper);
  io.if_set("work", call.curve);
  if (!io.has("degree", call.curve.size() > 1)) return;
  if (io.has("degree.base", !call.curve.empty() && call.curve.front().base > 0)) {
    io("degree.base", call.base_degree);
    io.write_only("growth.base", growth_word(call, &CostPoint::base));
  }
  io("degree.head", call.head_degree);
  io.write_only("growth.head", growth_word(call, &CostPoint::head));
}

void map_fields(auto& io, MethodCost& method) {
  io("name", method.name);
  io.write_only("delta_joules", method.delta_joules());
  io("base_joules", method.base_joules);
  io("head_joules", method.head_joules);
  io.if_set("file", method.file);
  io.if_set("line", method.line);
  if (!io.has("bytecodes", method.base_work && method.head_work)) return;
  for (const auto& [side, work] :
       {std::pair("base", &method.base_work), std::pair("head", &method.head_work)}) {
    Work& counted = work->has_value() ? **work : work->emplace();
    io(std::string("bytecodes.") + side, counted.bytecodes);
    io(std::string("allocated_bytes.") + side, counted.allocated_bytes);
  }
}

void map_fields(auto& io, UnmeasuredTest& test) {
  io("class", test.test_class);
  io("reason", test.reason);
}

void map_fields(auto& io, Acceptance& entry) {
  io("scope", entry.scope);
  io("up_to", entry.up_to);
  io.if_set("reason", entry.reason);
}

void map_fields(auto& io, Limits& limits) {
  io("max_increase", limits.max_increase);
  io("min_increase", limits.min_increase);
  io.if_set("max_call_increase", limits.max_call_increase);
  io.if_set("min_changed_coverage", limits.min_changed_coverage);
  io.if_set("accepted", limits.accepted);
}

void map_fields(auto& io, Budget& budget) {
  io("unit", budget.unit);
  io("amount", budget.amount);
}

void map_fields(auto& io, MeterInfo& meter) {
  io("kind", meter.kind);
  io("detail", meter.detail);
}

void map_fields(auto& io, Origin& origin) {
  io("number", origin.number);
  map_commit(io, "head", origin.head);
}

void map_fields(auto& io, Commits& commits) {
  map_commit(io, "base", commits.base);
  map_commit(io, "head", commits.head);
}

}  // namespace joulegate::report
