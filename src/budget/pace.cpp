#include "budget/pace.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "support/process.hpp"

namespace joulegate::budget {
namespace {

constexpr double reference_seconds = 0.0022;
constexpr double quickest = 0.6, slowest = 6;

int compare_numbers(const void* left, const void* right) {
  const std::uint32_t a = *static_cast<const std::uint32_t*>(left);
  const std::uint32_t b = *static_cast<const std::uint32_t*>(right);
  return a < b ? -1 : a > b ? 1 : 0;
}

// A starting JVM mostly touches fresh memory and takes branches that cannot be predicted. The C library's
// sort does not depend on how this program was compiled.
double time_of_sample() {
  constexpr std::size_t bytes = 1 << 20, sorted = 20'000, per_page = 1024;
  const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
  void* memory = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  const std::span numbers(static_cast<std::uint32_t*>(memory), bytes / sizeof(std::uint32_t));
  std::uint32_t state = 1;
  for (std::size_t i = 0; i < numbers.size(); i += i < sorted ? 1 : per_page)
    numbers[i] = state = state * 1'664'525 + 1'013'904'223;
  std::qsort(numbers.data(), sorted, sizeof(std::uint32_t), compare_numbers);
  ::munmap(memory, bytes);
  return seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
}

}  // namespace

double measure_pace() {
  std::array<double, 5> times{};
  std::ranges::generate(times, time_of_sample);
  std::ranges::sort(times);
  return std::clamp(times[times.size() / 2] / reference_seconds, quickest, slowest);
}

}  // namespace joulegate::budget
