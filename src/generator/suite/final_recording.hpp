// Takes the values that a test will assert, and keeps those that are the same in every run.
#pragma once

#include "generator/junit/writer.hpp"
#include "generator/suite/checks.hpp"

namespace joulegate::generator {

// Runs the test again elsewhere, at other times and with other luck, and leaves in `seen` what holds
// throughout. False if it ends in another way.
bool confirm(const Test& test, const std::vector<Check>& checks, int fuel, Observation& seen,
             Executor& executor, Thoroughness thoroughness);

class FinalRecording {
 public:
  FinalRecording(const Plan& plan, Executor& executor, Operations& operations);

  // Fills in the values and the exception. False if the test is unreliable, or is left with nothing to say.
  bool record(RecordedTest& recorded);

 private:
  const Type* expectable(const std::string& exception);
  Items stated_message(const std::u16string& message) const;

  Executor& executor_;
  Operations& operations_;
  std::vector<std::u16string> own_texts_;
};

// Whether it asserts more than that an object is there. A call without a result may also just have to end
// well.
bool is_worth_keeping(const RecordedTest& recorded, Operations& operations);

}  // namespace joulegate::generator
