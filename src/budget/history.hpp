// What earlier searches of a class took. It only shapes first slices, so a lost or damaged file does no harm.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "support/files.hpp"

namespace joulegate::budget {

class History {
 public:
  // With an empty folder, nothing is read or written.
  explicit History(const fs::path& state_dir);

  // The CPU time after which the class's last search gained nothing more.
  std::optional<double> useful_seconds(const std::string& class_name) const;
  void note(const std::string& class_name, double useful_seconds);
  void save() const;

 private:
  struct Entry {
    std::string name;
    double seconds = 0;
  };

  fs::path file_;
  std::deque<Entry> entries_;  // the latest first
};

}  // namespace joulegate::budget
