#include "generator/worker/validation.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "generator/junit/names.hpp"
#include "generator/junit/suite_file.hpp"
#include "generator/junit/test_names.hpp"
#include "generator/testcase/libraries.hpp"
#include "javasource/literal_reader.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

constexpr int most_rounds = 8;
constexpr int rounds_sparing_tests = 4;  // later, a failing assertion takes its whole test along

struct Fault {
  SourceFile::Origin origin;
  bool is_compile_error = false;
  std::string cause;
};

struct Candidate {
  PendingSuite* suite;
  SourceFile file;
  std::vector<Fault> faults;
  std::vector<Fault> warnings;  // of the compiler; a cause starts with the category in brackets

  SourceFile::Origin origin_of(int line) const {
    return line >= 1 && line <= static_cast<int>(file.origins.size()) ? file.origins[line - 1]
                                                                      : SourceFile::Origin{};
  }
};

// Both JUnits run methods in the order of their names' hashes.
std::int32_t java_hash(const std::string& name) {
  std::uint32_t hash = 0;
  for (const char letter : name) hash = 31 * hash + static_cast<unsigned char>(letter);
  return static_cast<std::int32_t>(hash);
}

void repair(Candidate& candidate, bool spares_tests) {
  Draft& draft = candidate.suite->draft;
  std::set<int> doomed;
  std::set<int> erased;
  std::set<int> has_lost_assertion;
  const auto is_in_set_up = [](const Fault& fault) {
    return fault.origin.test == SourceFile::Origin::set_up;
  };
  if (std::ranges::any_of(candidate.faults, is_in_set_up) && !draft.set_up.raw_steps.empty()) {
    draft.set_up.steps = std::exchange(draft.set_up.raw_steps, {});
    return;
  }
  // An import whose class is gone goes with the tests that use it.
  if (std::ranges::all_of(candidate.faults, [](const Fault& fault) { return fault.origin.test < 0; }) &&
      !candidate.faults.empty()) {
    candidate.suite->is_beyond_repair = true;
    if (!draft.stored.empty() && read_suite(draft.stored).is_edited())
      candidate.suite->problem = "your own code in its suite " + candidate.faults[0].cause;
    return draft.tests.clear();
  }
  for (const auto& [origin, is_compile_error, cause] : candidate.faults) {
    if (origin.test < 0 || erased.contains(origin.test)) continue;
    DraftTest& test = draft.tests[origin.test];
    test.suppressed_warnings.clear();  // what is left of it may need fewer
    if (is_compile_error && !test.raw_steps.empty()) {
      test.steps = std::exchange(test.raw_steps, {});
      erased.insert(origin.test);
    } else if (spares_tests && !is_compile_error && origin.step >= 0 &&
               !test.steps[origin.step].with_any_decimal_mark.empty()) {
      for (Step& step : test.steps) {
        if (!step.with_any_decimal_mark.empty()) step.text = std::exchange(step.with_any_decimal_mark, {});
      }
      test.raw_steps.clear();
      erased.insert(origin.test);
    } else if (spares_tests && origin.step >= 0 && test.steps[origin.step].is_assertion) {
      test.steps[origin.step].text = test.steps[origin.step].fallback;
      test.steps[origin.step].with_any_decimal_mark.clear();
      test.raw_steps.clear();
      test.kills.clear();
      has_lost_assertion.insert(origin.test);
    } else if (doomed.insert(origin.test).second && test.is_stored()) {
      candidate.suite->repairs.push_back({test.name, "", "passes", cause});
    }
  }
  for (const int index : has_lost_assertion) {
    DraftTest& test = draft.tests[index];
    const auto asserts = [](const Step& step) {
      return step.expects_exception || (step.is_assertion && step.text != step.fallback);
    };
    // A name states what the first assertion checks.
    const auto first = std::ranges::find(test.steps, true, &Step::is_assertion);
    if (first != test.steps.end() && !asserts(*first)) test.name = without_outcome(test.name);
    if (std::ranges::none_of(test.steps, asserts)) doomed.insert(index);
  }
  for (auto index = doomed.rbegin(); index != doomed.rend(); ++index)
    draft.tests.erase(draft.tests.begin() + *index);

  std::erase_if(draft.tests, [](const DraftTest& test) {
    return !test.is_stored() && std::ranges::all_of(test.steps, &std::string::empty, &Step::text);
  });
  UniqueNames names;
  for (const DraftTest& test : draft.tests) {
    if (test.is_stored()) names.take(test.name);
  }
  for (DraftTest& test : draft.tests) {
    if (!test.is_stored()) test.name = names.take(test.name);
    for (Step& step : test.steps) step.is_assertion &= step.text != step.fallback;
    std::erase_if(test.steps, [](const Step& step) { return step.text.empty(); });
  }
}

std::string category_of(const Fault& warning) { return warning.cause.substr(1, warning.cause.find(']') - 1); }

bool is_always_suppressible(const Fault& warning) {
  return (warning.origin.test >= 0 || warning.origin.test == SourceFile::Origin::set_up) &&
         has_word(" deprecation removal unchecked rawtypes ", category_of(warning));
}

// Returns whether a test got a category that it did not have.
bool suppress_warnings(Candidate& candidate) {
  bool is_changed = false;
  for (const Fault& warning : candidate.warnings) {
    const std::string category = category_of(warning);
    Draft& draft = candidate.suite->draft;
    const int index = warning.origin.test;
    if (category.empty() || (index < 0 && index != SourceFile::Origin::set_up)) continue;
    is_changed |= (index < 0 ? draft.set_up : draft.tests[index]).suppressed_warnings.insert(category).second;
  }
  return is_changed;
}

// `all` is as Compiler.java writes it, in a process that has run the project's code.
std::map<std::string, std::string> classes_of(const std::string& suite, const std::string& all) try {
  std::map<std::string, std::string> classes;
  for (bytecode::ByteReader in(all); in.remaining() > 0;) {
    const std::string name(in.take(in.u2()));
    const std::string_view bytes = in.take(in.u4());
    if (name == suite ||
        (name.starts_with(suite + "$") && name.find_first_of("./", suite.size()) == std::string::npos))
      classes[name] = bytes;
  }
  return classes;
} catch (const bytecode::FormatError&) {
  return {};
}

// Equal for a test that is as it was.
std::string fingerprint_of(const Draft& draft, const DraftTest& test) {
  std::string text = draft.class_name + '\n' + (test.is_stored() ? test.name : "");
  for (const DraftTest* part : {&draft.set_up, &test}) {
    for (const Step& step : part->steps) text += step.text + '\n';
  }
  return text;
}

class Validator {
 public:
  Validator(const TargetGroup& group, WorkerLauncher& launcher, std::function<bool()> can_afford_mending)
      : group_(group), launcher_(launcher), can_afford_mending_(std::move(can_afford_mending)) {
    // Compiler.java gets the class path's classes from the worker, and takes no sources that lie there.
    options_ = {"-proc:none", "-g:lines,source", "-Xmaxerrs", "100000", "-sourcepath", "", "-classpath", ""};
    // Doclint only warns of a test, which has no comment, and no annotation can silence it.
    const bool is_strict = std::ranges::count(group.compiler_arguments, "-Werror") > 0;
    for (const std::string& argument : group.compiler_arguments) {
      if (is_strict || !argument.starts_with("-Xdoclint")) options_.push_back(argument);
    }
    const int release = std::max(group.java_release, 8);
    if (launcher.uses_preview(group.class_path)) {
      options_.insert(options_.end(),
                      {"--enable-preview", "--release", std::to_string(launcher.jdk().version)});
    } else if (group.java_release > 0 && release < launcher.jdk().version) {
      options_.insert(options_.end(), {"--release", std::to_string(release)});
    }
  }

  void run(std::vector<PendingSuite*> open) {
    for (int round = 0, runs = 0; round < most_rounds && !open.empty(); ++round) {
      std::vector<Candidate> candidates;
      candidates.reserve(open.size());
      for (PendingSuite* suite : open)
        candidates.push_back({suite, assemble(suite->draft, group_.framework, suite->fingerprint)});
      // One error keeps the compiler from writing any class.
      const bool is_compiled = compile_without_warnings(candidates);
      if (has_compiler_failed_ && open.size() > 1) {
        for (PendingSuite* suite : open) run({suite});  // to find the one that it fails on
        return;
      }
      if (is_compiled) {
        // One run shows whether Mockito can mock the types.
        run_tests(candidates, home_, Role::Validate, runs > 0);
        for (const Role role : {Role::ValidateInTheEast, Role::ValidateInTheWest}) {
          std::shared_ptr<Worker> abroad;  // starts quickly, and is not worth its memory in between
          run_tests(candidates, abroad, role, true);
        }
        ++runs;
      }
      open.clear();
      for (Candidate& candidate : candidates) {
        if (is_compiled && candidate.faults.empty()) {
          candidate.suite->source = std::move(candidate.file.text);
          candidate.suite->classes =
              classes_of(candidate.suite->draft.class_name + std::string(suite_suffix), classes_);
          continue;
        }
        repair(candidate, runs < rounds_sparing_tests && can_afford_mending_());
        if (!candidate.suite->draft.tests.empty()) open.push_back(candidate.suite);
      }
    }
  }

 private:
  // The compiler says which test needs which suppression. A new test whose warning outlasts that is at fault,
  // and so is a stored one if the project makes errors of warnings.
  bool compile_without_warnings(std::vector<Candidate>& candidates) {
    if (!compile(candidates)) return false;
    const bool is_strict = std::ranges::count(options_, "-Werror") > 0;
    const auto quiet = std::ranges::stable_partition(candidates, [&](Candidate& each) {
      if (!suppress_warnings(each)) return false;
      if (is_strict || !std::ranges::all_of(each.warnings, is_always_suppressible)) return true;
      // The annotations change no bytecode, and the origins stay those of the lines that were compiled.
      each.file.text = assemble(each.suite->draft, group_.framework, each.suite->fingerprint).text;
      each.warnings.clear();
      return false;
    });
    const std::span changed(candidates.begin(), quiet.begin());
    for (Candidate& each : changed)
      each = {each.suite, assemble(each.suite->draft, group_.framework, each.suite->fingerprint)};
    if (!changed.empty() && !compile(changed)) return false;
    bool is_clean = true;
    for (Candidate& candidate : candidates) {
      for (const auto& [origin, is_compile_error, cause] : candidate.warnings) {
        const Draft& draft = candidate.suite->draft;
        const bool is_harmless = origin.test < 0 ? !is_strict || !draft.stored.empty()
                                                 : !is_strict && draft.tests[origin.test].is_stored();
        if (is_harmless) continue;
        candidate.faults.push_back({origin, true, "does not compile without a warning: " + cause});
        candidate.suite->problem = "its tests do not compile without a warning: " + cause;
        is_clean = false;
      }
    }
    return is_clean;
  }

  bool compile(std::span<Candidate> candidates) {
    CompileOrder order{options_};
    // All warnings are asked for, and those in the user's members must not become errors.
    std::erase_if(order.options, [](const std::string& option) {
      return option == "-Werror" || option == "-nowarn" || option.starts_with("-Xlint");
    });
    order.options.insert(order.options.end(),
                         {"-Xlint:all,-classfile,-options,-path", "-Xmaxwarns", "100000"});
    for (const Candidate& candidate : candidates) order.sources.push_back(candidate.file.text);
    if (home_ == nullptr) home_ = launcher_.start(Role::Validate, group_);
    home_->send(MessageKind::Compile, order);
    const std::optional<Message> reply = home_->receive();
    if (!reply) home_.reset();
    const CompileReport report =
        reply ? reply->as<CompileReport>() : CompileReport{{{.text = "the compiler crashed"}}};
    classes_ = report.classes;
    has_compiler_failed_ = std::ranges::count(report.messages, -1, &CompilerMessage::source) > 0;
    bool is_compiled = true;
    for (const auto& [is_error, index, line, text] : report.messages) {
      if (!is_error && index >= 0 && std::cmp_less(index, candidates.size())) {
        candidates[index].warnings.push_back({candidates[index].origin_of(line), true, text});
        continue;
      }
      is_compiled = false;
      for (int i = 0; i < static_cast<int>(candidates.size()); ++i) {
        if (index >= 0 && i != index) continue;
        candidates[i].faults.push_back({candidates[i].origin_of(line), true, "does not compile: " + text});
        candidates[i].suite->problem = "its tests do not compile: " + text;
      }
    }
    return is_compiled;
  }

  static std::vector<int> order_for(const Draft& draft, Role role) {
    std::vector<int> declared(draft.tests.size());
    std::iota(declared.begin(), declared.end(), 0);
    std::vector<int> order = declared;
    std::ranges::stable_sort(order, {}, [&](int test) { return java_hash(draft.tests[test].name); });
    if (role == Role::Validate) order.insert(order.end(), declared.begin(), declared.end());
    if (role == Role::ValidateInTheEast) std::ranges::reverse(order);
    return order;
  }

  void run_tests(std::vector<Candidate>& candidates, std::shared_ptr<Worker>& worker, Role role,
                 bool has_plain_mocks) {
    std::vector<std::pair<Candidate*, int>> queue;
    for (Candidate& candidate : candidates) {
      const Draft& draft = candidate.suite->draft;
      // A suite that has only lost tests runs again at home, which shows what that does to the others.
      const auto has_passed = [&](const DraftTest& test) {
        return passed_.contains({role, fingerprint_of(draft, test)});
      };
      if (std::ranges::all_of(draft.tests, has_passed)) continue;
      for (const int test : order_for(draft, role)) queue.emplace_back(&candidate, test);
    }
    for (std::size_t next = 0; next < queue.size();) {
      RunOrder order{.classes = classes_, .has_plain_mocks = has_plain_mocks};
      for (std::size_t i = next; i < queue.size(); ++i) {
        const Draft& draft = queue[i].first->suite->draft;
        order.tests.push_back({draft.class_name + std::string(suite_suffix),
                               javasource::name_from_source(draft.tests[queue[i].second].name)});
      }
      if (worker == nullptr) worker = launcher_.start(role, group_);
      worker->send(MessageKind::RunTests, order);
      while (worker != nullptr && next < queue.size()) {
        const auto [candidate, test] = queue[next++];
        const std::optional<Message> reply = worker->receive();
        if (!reply) worker.reset();
        const auto [failure, line] = reply ? reply->as<TestReport>() : TestReport{"it ends the JVM"};
        const Draft& draft = candidate->suite->draft;
        if (failure.empty()) {
          if (role != Role::Validate) passed_.emplace(role, fingerprint_of(draft, draft.tests[test]));
          continue;
        }
        const SourceFile::Origin origin = candidate->origin_of(line);
        candidate->faults.push_back(
            {{test, origin.test == test ? origin.step : -1}, false, "fails: " + failure});
        candidate->suite->problem = "its tests do not pass reliably: " + failure;
      }
    }
  }

  const TargetGroup& group_;
  WorkerLauncher& launcher_;
  std::function<bool()> can_afford_mending_;
  std::vector<std::string> options_;
  std::shared_ptr<Worker> home_;
  std::string classes_;
  std::set<std::pair<Role, std::string>> passed_;  // abroad, in an earlier round
  bool has_compiler_failed_ = false;               // with an error that names no suite
};

}  // namespace

void validate_suites(const std::vector<PendingSuite*>& suites, const TargetGroup& group,
                     WorkerLauncher& launcher, const std::function<bool()>& can_afford_mending) {
  Validator(group, launcher, can_afford_mending).run(suites);
}

}  // namespace joulegate::generator
