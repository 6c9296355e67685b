#include "generator/worker/class_job.hpp"

#include <fmt/core.h>

#include "generator/search/search.hpp"
#include "generator/suite/checks.hpp"
#include "generator/suite/cost_seeds.hpp"
#include "generator/suite/dependence.hpp"
#include "generator/suite/differences.hpp"
#include "generator/suite/final_recording.hpp"
#include "generator/suite/fixture_choice.hpp"
#include "generator/suite/notes.hpp"
#include "generator/suite/order_effects.hpp"
#include "generator/suite/recorder.hpp"
#include "generator/testcase/boilerplate.hpp"
#include "generator/testcase/test_text.hpp"
#include "generator/worker/allowance.hpp"
#include "generator/worker/hunt_patience.hpp"
#include "generator/worker/phase_clock.hpp"
#include "generator/worker/test_constants.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"

namespace joulegate::generator {
namespace {

// The points in the allowance by which each stage ends.
constexpr double search_end = 0.74, selection_end = 0.92, hunt_end = 0.97, shuffling_end = 1.01;
constexpr double comparing_share = 0.2;  // taken from the search, if there is a base
constexpr double overtime = 2;
constexpr double curve_step = 1.3;  // so that a long search has few more points than a short one
constexpr double slow_suite_seconds = 0.7;
constexpr double cold_runs_in_validation = 2;
constexpr double later_loadings = 2;  // two restarts and validation, against the first with its rewriting
constexpr double extra_runs_to_minimise = 10;  // each test; it tells only in a very large suite
constexpr std::uint64_t warm_up_runs = 5000;   // what loading the classes is worth
constexpr std::uint64_t generation_size = 200;
constexpr std::uint64_t most_comparisons = 30'000;

// A suite stays with the fakes that it has.
Toolkit toolkit_for(const SearchOrder& order) {
  const bool has_fakes = order.stored.find(fmt::format("{}.of(", fake_name)) != std::string::npos;
  return {order.java_release, order.conventions.uses_mockito && !has_fakes};
}

SearchReport give_up(ClassStatus status, std::string reason) {
  return {.status = status, .reason = std::move(reason)};
}

}  // namespace

class ClassJob {
 public:
  ClassJob(const SearchOrder& order, const Workplace& place, const Family& family)
      : order_(order),
        place_(place),
        allowance_(order.validation_per_test),
        name_(family[0]->name),
        limit_(order.evaluations > 0 ? order.evaluations : UINT64_MAX),
        techniques_(techniques_of(order.strategy)),
        plan_(make_plan(place.classes, family)),
        scope_(make_scope(plan_, order.target.changed_methods, order.target.covered_lines,
                          !order.stored.empty(), order.target.searches_on)),
        types_(place.classes),
        operations_(types_, std::string(bytecode::package_of(name_)),
                    {place.classes, place.classes.source_of(name_)}, toolkit_for(order)),
        catalog_(operations_, family, plan_.hints, techniques_),
        loader_(place.jvm, place.watchdog, place.classes, plan_, place.setup.class_path,
                operations_.package()),
        executor_(place.jvm, place.watchdog, loader_, plan_, place.beacon, operations_),
        random_(order.seed ^ stable_hash(name_)),
        values_(plan_, constants_of_tests(place.setup.test_classes, name_), techniques_.seeding, random_),
        builder_(catalog_, values_, random_, {order.banned.begin(), order.banned.end()}),
        arena_(plan_, scope_, executor_, builder_, values_, random_, techniques_),
        search_(arena_, order.strategy.algorithm) {}

  std::vector<NamedCost> take_phases() { return phases_.take(); }

  SearchReport take_turn(const SearchOrder& order, double cpu_start) {
    allowance_.begin_turn(cpu_start, order.cpu_seconds);
    phases_.start(cpu_start);
    if (std::exchange(has_begun_, true)) {
      executor_.resume();
    } else if (std::optional<SearchReport> refusal = begin()) {
      return *refusal;
    }
    phases_.ended("starting the JVM and loading classes");
    if (!order_.wants_suite) return {.status = ClassStatus::Unchanged, .cost_seeds = cost_seeds()};
    const double end = search_end - (has_base() ? comparing_share : 0);
    search(end);
    phases_.ended("searching");
    if (!order.may_pause || !search_.reason_to_stop().empty()) return finish();
    executor_.pause();
    report_.standing.needed_seconds = allowance_.needed_for(end);
    return {.standing = report_.standing, .is_paused = true};
  }

 private:
  bool has_base() const { return !place_.setup.base_class_path.empty() && order_.target.is_on_base; }

  // Returns a report if the class cannot be searched.
  std::optional<SearchReport> begin() {
    const double before_loading = own_cpu_seconds();
    if (const std::string problem = executor_.restart(name_, Mutants::OfBranches); !problem.empty()) {
      // A class that is skipped loses its stored tests, each of which would run the initializer.
      if (problem == initializer_leads_outside) return give_up(ClassStatus::Skipped, problem);
      return give_up(ClassStatus::Failed, fmt::format("it cannot be loaded: {}", problem));
    }
    if (catalog_.targets().empty() && order_.stored.empty()) {
      const auto is_left_out = [&](const bytecode::Member& method) {
        return method.has(bytecode::access::Public) && is_boilerplate(*catalog_.family()[0], method) &&
               method.name != "<init>";
      };
      return give_up(ClassStatus::Skipped,
                     plan_.goals.empty() || std::ranges::any_of(catalog_.family()[0]->methods, is_left_out)
                         ? "it has only accessors, configuration or generated code"
                         : "it has nothing that a test in its package can call");
    }
    if (!order_.stored.empty()) stored_ = read_suite(order_.stored);
    fixture_ = choose_fixture(stored_, builder_, executor_, random_);
    loading_seconds_ = own_cpu_seconds() - before_loading;
    users_tests_ =
        disown_lookalikes(stored_, operations_, place_.setup.base_class_path, place_.setup.jdk.home);
    review_ = review_independent_tests(stored_, operations_, executor_);
    const double start = own_cpu_seconds();
    for (const StoredTest& test : review_.tests) arena_.adopt(test.entry.test);
    review_deleted_tests();
    for (const std::string& text : order_.discoveries) {
      if (std::optional<Test> test = test_from_text(text, operations_)) arena_.adopt(std::move(*test));
    }
    arena_.take_discoveries();
    report_.search_cpu_seconds = own_cpu_seconds() - start;
    return std::nullopt;
  }

  // One that still holds counts as if it were there, so no other test is written in its place. One that does
  // not may have been repaired, and keeps nothing for itself.
  void review_deleted_tests() {
    for (const std::string& suite : order_.target.deleted_tests) {
      for (StoredTest& test : review_suite(read_suite(suite), operations_, executor_).tests) {
        if (!test.holds) continue;
        arena_.adopt(test.entry.test);
        deleted_.push_back(std::move(test));
      }
    }
  }

  std::vector<std::string> cost_seeds() {
    // The base may have the class under another name.
    if (!order_.wants_calls || place_.setup.base_class_path.empty()) return {};
    return choose_cost_seeds(plan_, scope_.changed, arena_.archive, executor_, operations_.fixture());
  }

  SearchReport finish() {
    allowance_.reserve(0);
    report_.curve.push_back({report_.search_cpu_seconds, search_.covered_share()});
    report_.cost_seeds = cost_seeds();
    std::tie(report_.branches, report_.covered_branches) = search_.wanted_and_covered();
    if (has_base()) compare_with_base();
    const std::vector<RecordedTest> recorded = record();
    const Dialect dialect{order_.framework, order_.java_release, operations_.toolkit().has_mockito,
                          order_.conventions.uses_assertj ? javasource::AssertionStyle::AssertJ
                                                          : javasource::AssertionStyle::JUnit};
    report_.draft = write_draft(name_, recorded, operations_, dialect, stored_, fixture_.is_new);
    report_.draft.users_tests = users_tests_;
    phases_.ended("writing Java");
    if (order_.is_trial) report_.run_seconds = cost_of_running(recorded);

    std::erase_if(report_.draft.tests, [&](const DraftTest& test) {
      return test.replaces.empty() && std::ranges::count(deleted_, test.name, &StoredTest::name) > 0;
    });
    for (const StoredTest& test : review_.tests) {
      if (test.holds)
        report_.draft.tests.push_back({.name = test.name, .kills = kills_of_stored_[test.name]});
    }
    report_.repairs = std::move(review_.repairs);
    report_.validation_seconds +=
        order_.validation_per_test * static_cast<double>(report_.draft.tests.size());
    report_.timeouts += executor_.timeouts();
    report_.mutants = static_cast<int>(plan_.mutants.size());
    const std::string obstacle = obstacle_note(name_, fixture_.problem, executor_, place_.classes);
    const std::string shortfall = shortfall_note(plan_, scope_, touches_of_suite(recorded));
    if (!shortfall.empty() && arena_.open_goals() == 0) report_.reason = all_is_reached;
    if (!shortfall.empty()) report_.reason += "; " + shortfall + (obstacle.empty() ? "" : "; " + obstacle);
    if (report_.draft.tests.empty()) {
      report_.status = ClassStatus::Skipped;
      report_.reason = !order_.target.covered_lines.empty()
                           ? "the project's own tests cover all that the search reached"
                       : obstacle.empty() ? "no call of it gave anything that a test could assert"
                                          : obstacle;
    }
    return std::move(report_);
  }

  std::vector<Touch> touches_of_suite(const std::vector<RecordedTest>& recorded) {
    std::vector<Touch> touches;
    for (const RecordedTest& each : recorded) append(touches, each.touches);
    for (const StoredTest& each : review_.tests) {
      const std::vector<Check> checks = each.holds ? each.checks : std::vector<Check>{};
      append(touches, executor_.observe(each.entry.test, checks, first_run_fuel).touches);
    }
    return touches;
  }

  double cost_of_running(const std::vector<RecordedTest>& tests) {
    executor_.restart(name_, Mutants::OfBranches);
    const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    for (const RecordedTest& test : tests)
      executor_.observe(test.test, checks_of(test.assertions), first_run_fuel);
    return seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
  }

  void search(double end) {
    const double start = own_cpu_seconds();
    const auto seconds = [&] { return report_.search_cpu_seconds + own_cpu_seconds() - start; };
    std::size_t corpus_size = 0;
    std::size_t expected = 0;
    do {
      search_.advance(std::min(generation_size, limit_ - std::min(limit_, arena_.evaluations())), [&] {
        // A start that took long must not leave the class without any test.
        return allowance_.is_before(arena_.evaluations() < generation_size ? overtime : end);
      });
      for (const EntryPointer& entry : arena_.take_discoveries()) {
        place_.channel.send(MessageKind::Discovery, Discovery{to_text(entry->test), arena_.evaluations()});
      }
      if (report_.curve.empty() || seconds() > curve_step * report_.curve.back().cpu_seconds)
        report_.curve.push_back({seconds(), search_.covered_share()});
      if (order_.evaluations == 0) search_.note_seconds(seconds());
      // Much of an application's corpus only leads through other classes.
      if (std::exchange(corpus_size, arena_.corpus().size()) != arena_.corpus().size())
        expected = std::min(corpus_size / 2, arena_.archive.suite().size());
      allowance_.expect_tests(expected);
      const double per_run = seconds() / static_cast<double>(arena_.evaluations() + warm_up_runs);
      allowance_.reserve(later_loadings * loading_seconds_ +
                         per_run * extra_runs_to_minimise * static_cast<double>(2 * expected));
    } while (search_.reason_to_stop().empty() && arena_.evaluations() < limit_ && allowance_.is_before(end));
    report_.reason = search_.reason_to_stop().empty() ? "its budget was spent" : search_.reason_to_stop();
    report_.is_exhausted = !search_.reason_to_stop().empty();
    report_.evaluations = arena_.evaluations();
    report_.search_cpu_seconds = seconds();
    report_.standing = {
        arena_.open_goals(), search_.recent_gains(),
        static_cast<double>(search_.last_gain()) / static_cast<double>(arena_.evaluations() + 1)};
  }

  // The base's classes get guards, but no probes.
  void compare_with_base() {
    bytecode::ClassPath classes(place_.setup.base_class_path, place_.setup.jdk.home, place_.setup.jars);
    const Plan no_plan;
    Loader loader(place_.jvm, place_.watchdog, classes, no_plan, place_.setup.base_class_path,
                  operations_.package());
    Executor base(place_.jvm, place_.watchdog, loader, no_plan, place_.beacon, operations_);
    if (!base.restart(name_, Mutants::OfBranches).empty() ||
        !executor_.restart(name_, Mutants::OfBranches).empty())
      return;
    DifferenceFinder finder(plan_, scope_.changed, catalog_, executor_, base, classes,
                            [&] { return allowance_.is_before(search_end); });
    report_.differences = finder.run(arena_.archive.covering(), arena_.variation, random_,
                                     std::min(limit_ / 4, most_comparisons));
    report_.timeouts += base.timeouts();
    phases_.ended("comparing with the base");
  }

  // The first run after a restart also tells what a run will cost in validation.
  std::vector<EntryPointer> affordable_tests() {
    std::vector<EntryPointer> archived = arena_.archive.suite();
    const double start = own_cpu_seconds();
    executor_.restart(name_, Mutants::All);
    double slowest = 0;  // it may load classes or compute a table for all
    for (std::size_t i = 0; i < archived.size(); ++i) {
      const double before = own_cpu_seconds();
      executor_.run(archived[i]->test, first_run_fuel);
      const double now = own_cpu_seconds();
      slowest = std::max(slowest, now - before);
      const double cold_run = now - start;
      report_.validation_seconds = cold_runs_in_validation * cold_run;
      allowance_.reserve(cold_run + report_.validation_seconds);
      // Tests that take long inside the JDK cannot all be afforded.
      if (cold_run - slowest > slow_suite_seconds && !allowance_.is_before(1.1)) archived.resize(i + 1);
    }
    return archived;
  }

  std::vector<RecordedTest> record() {
    std::vector<Entry> stored;
    for (const auto* tests : {&review_.tests, &deleted_}) {
      for (const StoredTest& test : *tests) stored.push_back(test.entry);
    }
    const std::vector<Entry> tests = select_tests(plan_, scope_, stored, affordable_tests(), executor_,
                                                  [&] { return allowance_.is_before(selection_end); });
    phases_.ended("selecting and shortening tests");
    std::optional<HuntPatience> hunt;
    Recorder recorder(plan_, scope_, executor_, catalog_, [&] {
      allowance_.expect_tests(stored.size() + std::max(tests.size(), recorder.size()));
      return allowance_.is_before(hunt_end) &&
             (!hunt || hunt->lasts(allowance_.used_lately(), recorder.size()));
    });
    for (const StoredTest& test : review_.tests) kills_of_stored_[test.name] = recorder.add_stored(test);
    for (const StoredTest& test : deleted_) recorder.add_stored(test);
    for (const Entry& entry : tests) recorder.add(entry);
    hunt.emplace(allowance_.used_lately());
    recorder.hunt_survivors(arena_.archive.covering(), arena_.variation, values_, random_, limit_ / 4);
    executor_.restart(name_, Mutants::OfBranches);
    std::vector<RecordedTest> recorded = recorder.record();
    phases_.ended("choosing assertions");
    drop_order_effects(recorded, executor_, random_, [&] { return allowance_.is_before(shuffling_end); });
    drop_date_dependent(recorded, executor_);
    std::erase_if(recorded, [&](const RecordedTest& each) {
      return each.replaces.empty() && !is_worth_keeping(each, operations_);
    });
    phases_.ended("trying other orders");
    return recorded;
  }

  const SearchOrder order_;  // the first
  const Workplace& place_;
  Allowance allowance_;
  std::string name_;
  std::uint64_t limit_;
  Techniques techniques_;
  Plan plan_;
  Scope scope_;
  Types types_;
  Operations operations_;
  Catalog catalog_;
  Loader loader_;
  Executor executor_;
  Random random_;
  Values values_;
  Builder builder_;
  Arena arena_;
  Search search_;
  PhaseClock phases_;
  SuiteFile stored_;
  FixtureChoice fixture_;
  std::set<std::string> users_tests_;
  std::map<std::string, std::vector<int>> kills_of_stored_;
  Review review_;
  std::vector<StoredTest> deleted_;
  SearchReport report_;
  double loading_seconds_ = 0;  // of the class and its fixture
  bool has_begun_ = false;
};

ClassJobs::ClassJobs(const Workplace& place) : place_(place) {}

ClassJobs::~ClassJobs() = default;

SearchReport ClassJobs::take_turn(const SearchOrder& order, double cpu_start) {
  if (order.wants_profile && !sampler_) sampler_.emplace(place_.jvm);
  auto paused = paused_.extract(order.target.name);
  std::unique_ptr<ClassJob> job = paused ? std::move(paused.mapped()) : nullptr;
  if (job == nullptr) {
    const bytecode::ClassFile* file = place_.classes.find(bytecode::slashed(order.target.name));
    if (file == nullptr) return give_up(ClassStatus::Failed, "it is not on the class path");
    job = std::make_unique<ClassJob>(order, place_, place_.classes.with_nested(*file));
  }
  SearchReport report = job->take_turn(order, cpu_start);
  report.phases = job->take_phases();
  for (const auto& [name, seconds] : sampler_ ? sampler_->take() : std::map<std::string, double>{})
    report.methods.push_back({name, seconds});
  if (report.is_paused) paused_.emplace(order.target.name, std::move(job));
  return report;
}

}  // namespace joulegate::generator
