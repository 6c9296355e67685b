// The calls that the search for costly inputs finds, and what timing says of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/energy_change.hpp"

namespace joulegate {

// Characters of a text, items of a container, or calls in a row.
inline constexpr int everyday_size = 256, largest_size = 16'384;

// Counted work, in units. The base's is 0 for new code.
struct CostPoint {
  int size = 0;
  double base = 0;
  double head = 0;
};

// Its texts come from a process that ran untrusted code, so its source runs only in the sandbox.
struct CostlyCall {
  std::string module;
  std::string method;                // "a.b.Foo.total": the changed method that it runs most
  std::string called;                // the method that it calls itself
  std::vector<std::string> classes;  // the changed ones that it runs
  std::string code;                  // for people: Java statements, with n for the size
  std::string grown;                 // "the length of text and the calls of add"; empty if nothing grows
  int size = 0;
  int calls = 1;  // of `called`, at that size
  std::vector<CostPoint> curve;
  double base_degree = 0;  // of the work's growth: 1 for linear, 2 for quadratic
  double head_degree = 0;
  std::string class_name;  // of the reproducer, "a.b.FooCall1"
  std::string source;

  std::string repeated;       // "a.b.OwnerRepository.findById", if that now runs once for each item
  int times = 0;              // that it runs
  bool is_clear = false;      // by its counts, timing will hardly save it
  bool is_new_check = false;  // the base did not look at the input, and head refuses some that it took
  int cheaper = -1;           // the index of a call of the same code that may have become cheaper
  bool is_cheaper = false;    // it is such a call

  std::optional<EnergyChange> change;  // once it is timed
  bool hangs = false;                  // on head
  std::string excuse;                  // why it passes although it is over the limit, as a clause

  bool grows_faster() const { return head_degree - base_degree >= 0.5; }
  std::string reproducer() const {
    return class_name.empty() ? "" : class_name.substr(class_name.rfind('.') + 1) + ".java";
  }
};

// Calls that work alike on both sides, with inputs that nobody searched for.
struct OrdinaryCalls {
  std::string called;  // the method whose calls gain most
  int count = 0;
  double ratio = 1;  // of their counted work
  double base_seconds = 0;
};

struct CostlyCalls {
  std::vector<CostlyCall> suspects;  // with the cheaper calls that they name
  std::vector<CostlyCall> round_trips;
  std::vector<CostlyCall> steep;  // of new methods
  OrdinaryCalls ordinary;

  void add(CostlyCalls more);
};

// "linear", "quadratic" and so on, or "uneven".
std::string growth_word(const CostlyCall& call, double CostPoint::* side);
// "linear on base, quadratic on head", or "linear on both sides"; empty if nothing grows.
std::string growth_text(const CostlyCall& call);
void sort_steepest_first(std::vector<CostlyCall>& calls);

inline constexpr std::string_view reproducer_mark = "// A reproducer, written by joulegate.";

// "a.b.FooCall2" for the second call, which starts at "a.b.Foo".
inline std::string call_class_name(const std::string& class_name, int number) {
  return class_name + "Call" + std::to_string(number);
}

}  // namespace joulegate
