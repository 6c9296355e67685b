#include "energy/counter.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <charconv>
#include <chrono>
#include <cstring>
#include <thread>

#include "support/descriptor.hpp"
#include "support/text.hpp"

namespace joulegate::energy {

using namespace std::chrono_literals;

Counters working_counters(Layout layout) {
  // Hardware updates a counter every millisecond; a hypervisor that relays it may take far longer.
  const auto deadline = std::chrono::steady_clock::now() + 500ms;
  const auto moves = [&](Counter& counter) {
    while (!counter.update()) {
      if (std::chrono::steady_clock::now() > deadline) return false;
      std::this_thread::sleep_for(1ms);
    }
    return true;
  };
  for (const auto& counter : layout.required) {
    if (!moves(*counter))
      throw CounterError(fmt::format("the counter of {} does not advance", counter->name()));
  }
  // Some processors list a memory zone that the board does not feed.
  for (auto& counter : layout.memory) {
    if (moves(*counter)) layout.required.push_back(std::move(counter));
  }
  return std::move(layout.required);
}

std::string read_attribute(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 4096> buffer{};
  const ssize_t count = file.is_open() ? ::read(file.get(), buffer.data(), buffer.size()) : -1;
  if (count >= 0) return std::string(trim({buffer.data(), static_cast<std::size_t>(count)}));
  const int cause = errno;
  const char* hint = cause == EACCES   ? " (run as root, or make the file readable with a udev rule)"
                     : cause == ENOENT ? " (in a container, mount the powercap tree and set --powercap-root)"
                                       : "";
  throw CounterError(fmt::format("cannot read {}: {}{}", path.string(), std::strerror(cause), hint));
}

std::uint64_t read_number(const fs::path& path) {
  for (int attempt = 0; attempt < 5; ++attempt) {  // a file that relays a counter is empty while rewritten
    const std::string text = read_attribute(path);
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && end == text.data() + text.size()) return number;
    std::this_thread::sleep_for(2ms);
  }
  throw CounterError(fmt::format("{} holds no number", path.string()));
}

}  // namespace joulegate::energy
