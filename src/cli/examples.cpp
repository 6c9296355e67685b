#include "cli/examples.hpp"

#include <fmt/core.h>

#include <array>

namespace joulegate::cli {
namespace {

struct Example {
  std::string_view command;
  std::string_view purpose;
  std::string_view line;
};

constexpr auto examples = std::to_array<Example>({
    {"", "Set up a project for CI", "joulegate init"},
    {"", "Judge the current branch", "joulegate check --base main"},
    {"", "Take the tests that it offers", "git apply .joulegate/report/tests.patch"},
    {"check", "Judge the current branch", "joulegate check --base main"},
    {"check", "In CI, for a project in a subfolder", "joulegate check -C backend --comment on-failure"},
    {"refresh", "Accept this branch's changes of behaviour", "joulegate refresh --base main"},
    {"regenerate", "Test the whole project", "joulegate regenerate --budget 600s"},
    {"regenerate", "On the second of four machines",
     "joulegate regenerate --shard 2/4 --report-dir shards/2"},
    {"merge", "Join the shards, and offer their tests", "joulegate merge shards/* --pull-requests"},
    {"compare", "Try three algorithms on this project",
     "joulegate compare --algorithm auto,random,nsga2 --seeds 5"},
    {"compare", "Find the tests that cost most", "joulegate compare --hand-written"},
    {"runtool", "As the contest's executable named runtool", "exec joulegate runtool"},
    {"changes", "See how a budget would be shared", "joulegate changes --base main --budget 500J"},
    {"generate", "Write a suite for one class",
     "joulegate generate --class-path target/classes --class com.acme.Cart --out src/test/java"},
    {"measure", "Fail if the tests take over 50 joules", "joulegate measure --max-energy 50J -- mvn -q test"},
    {"comment", "Post a downloaded artifact", "joulegate comment report --artifact joulegate-report"},
    {"warm", "On the default branch, before the cache is saved",
     "joulegate warm --state-dir .joulegate/state"},
    {"init", "For GitLab", "joulegate init --ci gitlab"},
    {"doctor", "Try this machine's RAPL counters", "joulegate doctor --self-test"},
    {"completion", "In ~/.bashrc", R"sh(eval "$(joulegate completion bash)")sh"},
});

}  // namespace

std::string examples_of(std::string_view command) {
  std::string text = "Examples:";
  for (const Example& example : examples) {
    if (example.command == command) text += fmt::format("\n  # {}\n  {}", example.purpose, example.line);
  }
  return text;
}

}  // namespace joulegate::cli
