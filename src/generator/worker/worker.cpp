#include "generator/worker/worker.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <cstring>

#include "generator/worker/worker_main.hpp"

namespace joulegate::generator {
namespace {

constexpr std::chrono::milliseconds tick{100};
constexpr int ticks_until_hung = 3000;

[[noreturn]] void fail() {
  throw JobError(fmt::format("cannot start a worker: {}. Raise the limits on open files and memory.",
                             std::strerror(errno)));
}

// Nothing of the caller's environment, so no secret, reaches the code under test.
Command worker_command(const fs::path& program) {
  return {.arguments = {program.string(), std::string(worker_flag)},
          .directory = "/",
          .environment = {{"LC_ALL", "C.UTF-8"},
                          {"MALLOC_ARENA_MAX", "2"},
                          {"TZ", "UTC0"},  // else each entry of each jar costs a look at /etc/localtime
                          // A JVM handles its own faults, in a build with sanitizers too.
                          {"ASAN_OPTIONS", "handle_segv=0:allow_user_segv_handler=1:detect_leaks=0"}}};
}

}  // namespace

struct Worker::Ends {
  Ends() : memory(::memfd_create("beacon", MFD_CLOEXEC)) {
    std::array<int, 2> sockets{};
    if (::ftruncate(memory.get(), sizeof(Beacon)) != 0) fail();
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0) fail();
    own = Descriptor(sockets[0]);
    other = Descriptor(sockets[1]);
  }

  Descriptor memory, own, other;
};

Worker::Worker(const fs::path& program, Ends ends)
    : channel_(std::move(ends.own)),
      process_(worker_command(program), {-1, -1, -1, ends.other.get(), ends.memory.get()}),
      beacon_(static_cast<Beacon*>(
          ::mmap(nullptr, sizeof(Beacon), PROT_READ, MAP_SHARED, ends.memory.get(), 0))) {
  if (beacon_ == MAP_FAILED) fail();
}

Worker::Worker(const fs::path& program, const Setup& setup) : Worker(program, Ends()) {
  send(MessageKind::Setup, setup);
}

Worker::~Worker() { ::munmap(beacon_, sizeof(Beacon)); }

double Worker::cpu_seconds() const {
  const std::scoped_lock lock(process_mutex_);
  return process_.cpu_seconds();
}

double Worker::dismiss() {
  const std::scoped_lock lock(process_mutex_);
  process_.finish();
  return process_.cpu_seconds();
}

std::optional<Message> Worker::receive(double cpu_limit) {
  std::uint64_t pulse = beacon_->pulse;
  for (int silent = 0; silent < ticks_until_hung && !channel_.is_closed(); ++silent) {
    std::optional<Message> message = channel_.receive(tick);
    if (message && message->kind == MessageKind::Error) throw JobError(message->as<std::string>());
    if (message) return message;
    if (cpu_limit > 0 && cpu_seconds() > cpu_limit) break;
    if (std::exchange(pulse, beacon_->pulse) != beacon_->pulse) silent = 0;
  }
  dismiss();
  return std::nullopt;
}

}  // namespace joulegate::generator
