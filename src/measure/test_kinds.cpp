#include "measure/test_kinds.hpp"

#include <algorithm>
#include <map>

#include "bytecode/class_file.hpp"
#include "bytecode/class_source.hpp"

namespace joulegate::measure {
namespace {

using Users = std::map<std::string, std::vector<std::string>>;  // by the class that they name

std::set<std::string> with_their_users(std::vector<std::string> pending, const Users& users) {
  std::set<std::string> found;
  while (!pending.empty()) {
    const std::string name = pending.back();
    pending.pop_back();
    const auto next = users.find(name);
    if (found.insert(bytecode::dotted(name)).second && next != users.end())
      pending.insert(pending.end(), next->second.begin(), next->second.end());
  }
  return found;
}

}  // namespace

TestKinds find_test_kinds(const fs::path& test_classes) {
  const auto source = bytecode::open_classes(test_classes);
  const std::vector<std::string> names = source->names();
  Users users;
  std::vector<std::string> containers;
  std::vector<std::string> spring;
  std::set<std::string> abstract;
  for (const std::string& name : names) {
    bytecode::ClassFile file;
    try {
      file = bytecode::read_class(source->read(name).value_or(""));
    } catch (const bytecode::FormatError&) {
      continue;  // the runner reports it
    }
    if (file.has(bytecode::access::Abstract)) abstract.insert(bytecode::dotted(name));
    for (std::size_t index = 1; index < file.pool.size(); ++index) {
      if (file.pool.at(index).tag != bytecode::Tag::Utf8) continue;
      // Annotations and fields name a class by its descriptor.
      std::string text = file.pool.at(index).text;
      if (text.starts_with('L') && text.ends_with(';')) text = text.substr(1, text.size() - 2);
      if (text.starts_with("org/testcontainers/") && !text.starts_with("org/testcontainers/shaded/"))
        containers.push_back(name);
      if (text.find("jdbc:tc:") != std::string::npos) containers.push_back(name);
      if (text.starts_with("org/springframework/test/context/") ||
          text.starts_with("org/springframework/boot/test/"))
        spring.push_back(name);
      if (std::ranges::binary_search(names, text)) users[text].push_back(name);
    }
  }
  return {with_their_users(containers, users), with_their_users(spring, users), abstract};
}

bool is_integration_test(const std::string& class_name) {
  const std::string simple = class_name.substr(class_name.rfind('.') + 1);
  return simple.find('$') == std::string::npos &&
         (simple.starts_with("IT") || simple.ends_with("IT") || simple.ends_with("ITCase"));
}

}  // namespace joulegate::measure
