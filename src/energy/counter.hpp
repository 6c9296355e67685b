// One of RAPL's energy counters, however it is read.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace joulegate::energy {

// Why the counters cannot be used, as a clause without a full stop.
struct CounterError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Counter {
 public:
  explicit Counter(std::string name) : name_(std::move(name)) {}
  virtual ~Counter() = default;

  const std::string& name() const { return name_; }
  // Returns whether it has moved since the last call. Throws CounterError if it cannot be read.
  virtual bool update() = 0;
  // From its opening to the last update, with wraps taken out.
  virtual double joules() const = 0;

 private:
  std::string name_;
};

using Counters = std::vector<std::unique_ptr<Counter>>;

// Counters whose sum counts nothing twice.
struct Layout {
  Counters required;  // the packages, or else the platform
  Counters memory;
};

// Waits for each to move, and leaves out memory that does not. Throws CounterError if a required one is
// frozen.
Counters working_counters(Layout layout);

// A file of sysfs, without its line end. Both throw CounterError.
std::string read_attribute(const fs::path& path);
std::uint64_t read_number(const fs::path& path);

}  // namespace joulegate::energy
