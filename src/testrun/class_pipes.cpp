#include "testrun/class_pipes.hpp"

#include <fcntl.h>

#include <array>

#include "bytecode/class_source.hpp"

namespace joulegate::testrun {
namespace {

std::map<std::string, work::Origin, std::less<>> project_classes(const Subject& subject) {
  std::map<std::string, work::Origin, std::less<>> origins;
  const auto add = [&](const fs::path& entry, work::Origin origin) {
    for (const std::string& name : bytecode::open_classes(entry)->names()) origins.emplace(name, origin);
  };
  for (const fs::path& folder : subject.extra_tests) add(folder, work::Origin::Test);
  add(subject.module.test_classes, work::Origin::Test);
  add(subject.module.classes, work::Origin::Main);
  for (const fs::path& entry : subject.module.sibling_outputs) add(entry, work::Origin::Main);
  return origins;
}

}  // namespace

ClassPipes::ClassPipes(RunContext& context, const Subject& subject)
    : exchange_(context.library_classes(), project_classes(subject)) {
  for (const int own_end : {answers_.writer.get(), requests_.reader.get()})
    ::fcntl(own_end, F_SETFL, O_NONBLOCK);
}

pollfd ClassPipes::awaited() const {
  if (unsent_.empty()) return {.fd = requests_.reader.get(), .events = POLLIN};
  return {.fd = answers_.writer.get(), .events = POLLOUT};
}

void ClassPipes::serve() {
  std::array<char, 65536> buffer;
  if (const ssize_t count = ::read(requests_.reader.get(), buffer.data(), buffer.size()); count > 0) {
    received_.append(buffer.data(), count);
    unsent_ += exchange_.answer(received_);
  }
  if (unsent_.empty()) return;
  if (const ssize_t count = ::write(answers_.writer.get(), unsent_.data(), unsent_.size()); count > 0)
    unsent_.erase(0, count);
}

}  // namespace joulegate::testrun
