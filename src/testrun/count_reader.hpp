// Gathers the events of Counting.java. A "work" event ends a stretch, and owns the files and statements
// before it.
#pragma once

#include "jvm/records.hpp"
#include "testrun/run_counts.hpp"

namespace joulegate::testrun {

// With ? for each literal, and one ? for a list of them. So the same query is the same text, and holds no
// data.
std::string without_literals(std::string_view sql);

class CountReader {
 public:
  // False if it is no such event.
  bool read(const jvm::Record& event);

  // Since the last call. It has no `methods`, and its files are as the tests named them.
  RunCounts take() { return std::exchange(counts_, {}); }

 private:
  struct Row {
    std::int64_t moment = 0;  // it changes whenever code of the tests runs
    int length = 0;
    int longest = 0;
    int repeats = 0;
  };

  void read_statement(const jvm::Record& event);
  void read_work(const jvm::Record& event);

  RunCounts counts_;
  std::set<std::string> files_;
  std::uint64_t statements_ = 0;
  bool starts_process_ = false;
  std::map<std::pair<std::string, std::vector<Frame>>, Row> rows_;
};

}  // namespace joulegate::testrun
