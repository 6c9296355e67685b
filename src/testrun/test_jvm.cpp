#include "testrun/test_jvm.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <array>
#include <thread>
#include <utility>

#include "support/process_tree.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace joulegate::testrun {
namespace {

using namespace std::chrono_literals;

// More is kept than shown, so that a secret is whole when it is masked.
constexpr std::size_t kept_output = 16 << 10, shown_output = 600;

bool append_from(const pollfd& source, std::string& text) {
  if ((source.revents & POLLIN) == 0) return false;
  std::array<char, 65536> buffer;
  const ssize_t count = ::read(source.fd, buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), count);
  return count > 0;
}

}  // namespace

void add_finding(Findings& findings, const TestName& test, const Finding& finding) {
  Finding& known = findings.try_emplace(test, finding).first->second;
  known.reached_classes.insert(finding.reached_classes.begin(), finding.reached_classes.end());
  if (!known.result.failed() && finding.result.status != TestStatus::Skipped) known.result = finding.result;
}

bool passed(const Findings& findings, const TestName& test) {
  const auto found = findings.find(test);
  return found != findings.end() && found->second.result.status == TestStatus::Passed;
}

TestJvm::TestJvm(RunContext& context, const Subject& subject, const std::vector<std::string>& covered_classes)
    : context_(context),
      patience_(context.longest_test()),
      time_limits_(subject.time_limits),
      class_pipes_(subject.is_counted ? std::make_unique<ClassPipes>(context, subject) : nullptr),
      command_(runner_command(context, subject, covered_classes)),
      start_(context.meter.read()),
      process_(command_, {-1, output_.writer.get(), output_.writer.get(), commands_.reader.get(),
                          events_.writer.get(), class_pipes_ ? class_pipes_->answers_for_jvm() : -1,
                          class_pipes_ ? class_pipes_->requests_for_jvm() : -1}) {}

bool TestJvm::prepare(const Plan& plan) {
  const std::string text = plan.text();
  fs::path& file = plan_files_[text];
  if (file.empty() || !fs::exists(file)) write_file(file = context_.new_exchange_path("plan"), text);
  return obey("prepare", file);
}

bool TestJvm::execute() { return obey("execute"); }

bool TestJvm::dump_coverage(const fs::path& file) { return obey("dump", file); }

std::vector<std::string> TestJvm::find_busy_threads() {
  // Nearly every JVM is at rest, which a glance tells.
  constexpr double least_cpu_seconds = 0.002;
  const double before = cpu_seconds_without_jit();
  std::this_thread::sleep_for(40ms);
  if (cpu_seconds_without_jit() - before >= least_cpu_seconds) obey("idle");
  return std::exchange(busy_threads_, {});
}

RunCounts TestJvm::take_counts() {
  RunCounts counts = counts_.take();
  counts.methods = class_pipes_->exchange().methods();
  const auto is_unknown = [&](int method) { return method < 0 || method >= std::ssize(counts.methods); };
  std::erase_if(counts.shared_methods, is_unknown);
  for (auto& [test, its] : counts.tests) {
    std::erase_if(its.methods, is_unknown);
    if (!class_pipes_->exchange().traces_all()) counts.untraced_roots.insert(test.root);
  }
  return counts;
}

double TestJvm::finish() {
  const double before_exit = cpu_seconds();  // a child that the JVM has not waited for is lost with it
  commands_.writer.close();
  // Shutdown hooks get a moment: they delete temporary files.
  const auto limit = std::min(Clock::now() + 5s, context_.deadline());
  while (!process_.has_exited() && Clock::now() < limit) read_available(2ms);
  process_.finish();
  return context_.meter.joules(start_, context_.meter.read(), std::max(before_exit, process_.cpu_seconds()));
}

double TestJvm::cpu_seconds() const {
  return process_.cpu_seconds() + (process_.id() > 0 ? descendants_cpu_seconds(process_.id()) : 0);
}

double TestJvm::cpu_seconds_without_jit() {
  // The kernel counts a running thread's time at every tick, for the process and the thread alike. A tick
  // between the two readings would be taken for the tests' time, so they are repeated.
  constexpr int most_tries = 5;
  const double of_children = process_.id() > 0 ? descendants_cpu_seconds(process_.id()) : 0;
  double jit = jit_.seconds();
  for (int tries = 1;; ++tries) {
    const double total = process_.cpu_seconds() + of_children;
    const double jit_before = std::exchange(jit, jit_.seconds());
    if (jit == jit_before || tries == most_tries) return total - jit;
  }
}

bool TestJvm::obey(const std::string& command, const fs::path& file) {
  done_ = false;
  running_.reset();
  last_event_ = Clock::now();
  commands_.writer.write_all(jvm::record_line({command, file}));
  while (true) {
    const bool had_exited = process_.has_exited();
    // A child of the tests could go on printing for ever.
    if (had_exited) process_.finish();
    const bool got_more = read_available(had_exited ? 0ms : 20ms);
    if (done_) return true;
    if (context_.is_out_of_time()) {
      running_.reset();
      return stop(TestStatus::Hung, context_.why_out_of_time());
    }
    if (had_exited && !got_more) {
      return stop(TestStatus::EndedJvm,
                  fmt::format("the JVM ended with exit code {}{}", process_.finish(), last_output()));
    }
    if (const auto limit = patience(); Clock::now() - last_event_ > limit) {
      is_overdue_ = limit < patience_;
      return stop(TestStatus::Hung,
                  fmt::format("a test took over {:.3g} s{}", std::chrono::duration<double>(limit).count(),
                              limit == context_.longest_test() ? ", a quarter of [measure] timeout" : ""));
    }
  }
}

std::chrono::milliseconds TestJvm::patience() const {
  if (!running_) return patience_;
  const auto limit = time_limits_.find(time_limits_.contains(*running_) ? *running_ : TestName{});
  return limit == time_limits_.end() ? patience_ : std::min(patience_, limit->second);
}

bool TestJvm::read_available(std::chrono::milliseconds wait) {
  std::array<pollfd, 3> sources = {{{.fd = events_.reader.get(), .events = POLLIN},
                                    {.fd = output_.reader.get(), .events = POLLIN},
                                    class_pipes_ ? class_pipes_->awaited() : pollfd{.fd = -1}}};
  if (::poll(sources.data(), sources.size(), static_cast<int>(wait.count())) <= 0) return false;
  if (sources[2].revents != 0) class_pipes_->serve();
  const bool got_output = append_from(sources[1], output_tail_);
  if (output_tail_.size() > kept_output) output_tail_.erase(0, output_tail_.size() - kept_output);
  if (!append_from(sources[0], unread_events_)) return got_output;
  std::size_t start = 0;
  for (std::size_t end = 0; (end = unread_events_.find('\n', start)) != std::string::npos; start = end + 1)
    handle(jvm::read_record(std::string_view(unread_events_).substr(start, end - start)));
  unread_events_.erase(0, start);
  return true;
}

void TestJvm::handle(const jvm::Record& record) {
  // A loop that runs statements for ever shows no life by them.
  if (counts_.read(record)) return;
  const Clock::time_point before = std::exchange(last_event_, Clock::now());
  if (running_) {
    std::chrono::milliseconds& longest = times_[*running_];
    longest = std::max(longest, std::chrono::ceil<std::chrono::milliseconds>(last_event_ - before));
  }
  const std::vector<std::string>& event = record.fields;
  const std::string& kind = event.front();
  if (kind == "done") done_ = true;
  if (kind == "reached" && event.size() == 2) upcoming_.reached_classes.insert(event[1]);
  if (kind == "busy" && event.size() == 2) busy_threads_.push_back(event[1]);
  if (kind == "message" && event.size() == 2) upcoming_.result.message = event[1];
  if (kind == "timed" && event.size() == 2)
    upcoming_.call_seconds = static_cast<double>(record.number(1)) * 1e-12;
  if (kind == "mismatch" && event.size() == 3) {
    upcoming_.result.expected = event[1];
    upcoming_.result.actual = event[2];
  }
  if (event.size() != 4) return;

  const TestName test{event[1], event[2], event[3]};
  running_ = test;
  times_.try_emplace(test);
  times_.try_emplace({test.root, test.owner, ""});
  if (kind != "started") {
    if (context_.allowance) context_.allowance->count_evaluation();
    if (kind != "passed")
      upcoming_.result.status = kind == "failed" ? TestStatus::Failed : TestStatus::Skipped;
    add_finding(findings_, test, std::exchange(upcoming_, {}));
    running_->method.clear();  // what comes next is the class's own doing
  }
  if (test.root.empty()) running_.reset();  // an engine, not a class
}

bool TestJvm::stop(TestStatus status, const std::string& fault) {
  process_.finish();
  fault_ = fault;
  if (running_) add_finding(findings_, *running_, {.result = {.status = status, .message = fault}});
  return false;
}

std::string TestJvm::last_output() const {
  constexpr std::size_t lines_kept = 3;
  const std::string masked = own_secrets().mask(output_tail_);
  std::vector<std::string> lines =
      split(masked.substr(masked.size() - std::min(masked.size(), shown_output)), '\n');
  if (lines.size() > lines_kept) lines.erase(lines.begin(), lines.end() - lines_kept);
  return lines.empty() ? "" : " (" + join(lines, " ") + ")";
}

}  // namespace joulegate::testrun
