#include "generator/worker/worker_main.hpp"

#include <pthread.h>
#include <sys/mman.h>

#include "generator/executor/circumstances.hpp"
#include "generator/executor/surroundings.hpp"
#include "generator/worker/cost_job.hpp"
#include "generator/worker/validation_job.hpp"
#include "sandbox/sandbox.hpp"

namespace joulegate::generator {
namespace {

// Small, so that endless recursion in code under test is cheap.
constexpr std::size_t stack_bytes = 512 << 10;
constexpr std::chrono::milliseconds forever{-1};
// Another year, month, weekday and hour.
constexpr auto another_time = std::chrono::days(584) + std::chrono::minutes(443);

struct Start {
  Channel channel;
  Setup setup;
  Beacon* beacon = nullptr;
};

[[noreturn]] void serve(Start& start) {
  Channel& channel = start.channel;
  bytecode::ClassPath classes(start.setup.class_path, start.setup.jdk.home, start.setup.jars);
  const Jvm jvm(start.setup.jdk, start.setup.own_jars, start.setup.jvm_options);
  arrange_surroundings(jvm, start.setup.place == Place::East);
  if (start.setup.place != Place::Home)
    shift_clock(start.setup.place == Place::East ? another_time : shift_to_far_future());
  Watchdog watchdog(jvm);
  const Workplace place{start.setup, jvm, watchdog, classes, *start.beacon, channel};
  std::optional<ValidationJob> validation;
  ClassJobs searches(place);
  CostJobs costs(place);
  double cpu_start = 0;  // the first order pays for the start
  while (!channel.is_closed()) {
    const std::optional<Message> order = channel.receive(forever);
    if (!order) continue;
    const auto validator = [&]() -> ValidationJob& {
      return validation ? *validation : validation.emplace(place);
    };
    if (order->kind == MessageKind::Compile)
      channel.send(MessageKind::Compiled, validator().compile(order->as<CompileOrder>()));
    if (order->kind == MessageKind::RunTests) validator().run(order->as<RunOrder>());
    if (order->kind == MessageKind::SearchCosts)
      channel.send(MessageKind::SearchedCosts, costs.run(order->as<CostOrder>()));
    if (order->kind != MessageKind::Search) continue;
    try {
      channel.send(MessageKind::Searched, searches.take_turn(order->as<SearchOrder>(), cpu_start));
    } catch (const std::exception& error) {
      channel.send(MessageKind::Searched,
                   SearchReport{.status = ClassStatus::Failed, .reason = error.what()});
    }
    cpu_start = own_cpu_seconds();
  }
  ::_exit(0);  // a JVM that shuts down would run the hooks of code under test
}

void* serve_or_report(void* argument) {
  Start& start = *static_cast<Start*>(argument);
  try {
    serve(start);
  } catch (const std::exception& error) {
    start.channel.send(MessageKind::Error, std::string(error.what()));
  }
  ::_exit(1);
}

}  // namespace

int worker_main() {
  Start start{Channel(Descriptor(channel_descriptor))};
  void* shared = ::mmap(nullptr, sizeof(Beacon), PROT_READ | PROT_WRITE, MAP_SHARED, beacon_descriptor, 0);
  const std::optional<Message> setup = shared != MAP_FAILED ? start.channel.receive(forever) : std::nullopt;
  if (!setup) return 2;
  start.beacon = static_cast<Beacon*>(shared);
  try {
    start.setup = setup->as<Setup>();
    std::vector<fs::path> readable = sandbox::jvm_rules(start.setup.jdk, start.setup.class_path).readable;
    readable.insert(readable.end(), start.setup.own_jars.begin(), start.setup.own_jars.end());
    readable.insert(readable.end(), start.setup.base_class_path.begin(), start.setup.base_class_path.end());
    readable.insert(readable.end(), {start.setup.test_classes, start.setup.folder.parent_path()});
    sandbox::enter_sandbox(readable, start.setup.folder);
  } catch (const std::exception& error) {
    start.channel.send(MessageKind::Error, std::string(error.what()));
    return 1;
  }
  // A JVM cannot guard the stack of a process's first thread.
  pthread_attr_t attributes;
  pthread_t thread{};
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, stack_bytes);
  if (::pthread_create(&thread, &attributes, serve_or_report, &start) != 0) return 1;
  ::pthread_join(thread, nullptr);
  return 1;
}

}  // namespace joulegate::generator
