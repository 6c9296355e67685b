// The pipes through which a counted JVM has its classes rewritten.
#pragma once

#include <poll.h>

#include "support/process.hpp"
#include "testrun/java_command.hpp"
#include "work/class_exchange.hpp"

namespace joulegate::testrun {

class ClassPipes {
 public:
  ClassPipes(RunContext& context, const Subject& subject);

  // The JVM's descriptors 5 and 6.
  int answers_for_jvm() const { return answers_.reader.get(); }
  int requests_for_jvm() const { return requests_.writer.get(); }

  // What to poll for before serve(), which never blocks.
  pollfd awaited() const;
  void serve();

  const work::ClassExchange& exchange() const { return exchange_; }

 private:
  Pipe answers_ = open_pipe();
  Pipe requests_ = open_pipe();
  work::ClassExchange exchange_;
  std::string received_;
  std::string unsent_;
};

}  // namespace joulegate::testrun
