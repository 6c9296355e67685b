// Finds calls of a repository or a remote client that head makes once for each item. A mock answers them for
// nothing, so no count of work would tell.
#pragma once

#include <set>

#include "generator/costs/both_sides.hpp"

namespace joulegate::generator {

// A pattern may have a quarter of its size in items.
inline bool is_once_for_each_item(int times, int size) { return times >= std::max(size / 8, 4); }

// A stand-in costs what the real object would not. And one that is asked for each item gives the same answer
// each time, which may be a whole input where the real one would give a part.
bool is_due_to_mocks(const StepContrast& call, int size);

struct RoundTrips {
  int position = 0;    // of the call that makes them
  std::string callee;  // "a.b.OwnerRepository.findById"
  int times = 0;
};

class RoundTripFinder {
 public:
  RoundTripFinder(BothSides& sides, bytecode::ClassPath& head, bytecode::ClassPath& base)
      : sides_(sides), head_(head), base_(base) {}

  // Whether a run with its outcome is worth looking at.
  static bool has_many_mock_calls(const Contrast& contrast);
  std::optional<RoundTrips> look_at(const Pattern& pattern, const Contrast& contrast);

 private:
  // Whether the base was seen to do the same, if only on another input.
  bool is_old(const std::string& called, const std::string& callee) const;
  bool base_may_call(const Statement& call, std::string_view method);

  bool leaves_the_process(const std::string& class_name, const std::string& method);
  bool grows_with_the_input(Pattern pattern, const MockCall& call, int size);

  BothSides& sides_;
  bytecode::ClassPath& head_;
  bytecode::ClassPath& base_;
  std::set<std::pair<std::string, std::string>>
      repeated_on_base_;  // the called method, and a callee or "" for any
};

}  // namespace joulegate::generator
