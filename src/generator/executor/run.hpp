// What running a test shows. The search sees the JVM only through `Runner`.
#pragma once

#include "generator/goals/plan.hpp"
#include "generator/testcase/test.hpp"

namespace joulegate::generator {

// The distance of what was reached only on the way to a mishap. It leads the search, and covers nothing.
inline constexpr float reached_by_mishap = 1e-39F;

struct Touch {
  int slot = 0;
  float distance = 0;
  int statement = 0;  // the first that reached it
};

// What a comparison saw when it came nearest.
struct Operands {
  std::int64_t left = 0;
  std::int64_t right = 0;
  std::u16string actual;
  std::u16string wanted;
};

enum class Ending : std::uint8_t {
  Returned,
  Threw,
  NoReceiver,  // the next statement would call a method on null; those before it stand
  OutOfFuel,
  TimedOut,
  Unusable,  // it did something forbidden, or ended in a way that no test should expect
};

struct Run {
  Ending ending = Ending::Returned;
  int executed = 0;          // statements, with one that threw
  int exception = 0;         // numbers the class that was thrown, from 1
  bool is_accident = false;  // the JVM threw it for a null, a bad index or a bad cast
  // An accident that says nothing of the code: it lacked a value that the test should have given it.
  bool is_mishap = false;
  bool has_unstubbed_calls = false;
  int cost = 0;  // fuel used
  std::vector<Touch> touches;
  // By statement. 0: none, null, zero or false; 1: positive, true or an object; 2: negative or empty.
  std::vector<std::uint8_t> outputs;

  bool is_usable() const { return ending <= Ending::NoReceiver; }
};

// A call that a mock answered by default.
struct UnstubbedCall {
  int mock = 0;       // the statement that made it; -1 - i for statement i of the fixture
  int statement = 0;  // during which it was called
  std::string method;
};

class Runner {
 public:
  virtual ~Runner() = default;

  // The result lasts until the next call.
  virtual const Run& run(const Test& test, int fuel) = 0;
  // Like run(), and also asks the kernel whether the test tried anything forbidden. A test whose
  // course will differ at a later date, or by chance, is unusable.
  virtual const Run& audit(const Test& test, int fuel) = 0;
  // Of the last run, which must have reached the goal's comparison.
  virtual Operands operands(const Goal& goal) = 0;
  // Of the last run, in their order.
  virtual std::vector<UnstubbedCall> unstubbed_calls() = 0;
  // A guidance slot that is no longer needed.
  virtual void retire(int slot) = 0;
};

}  // namespace joulegate::generator
