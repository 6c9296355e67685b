#include "testrun/test_kinds.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "bytecode/attributes.hpp"
#include "bytecode/class_file.hpp"
#include "bytecode/class_source.hpp"
#include "model/words.hpp"
#include "support/text.hpp"
#include "support/vectors.hpp"

namespace joulegate::testrun {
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

// Empty if the class declares no test.
std::string framework_of(const bytecode::ClassFile& file) {
  constexpr std::array<std::pair<std::string_view, const char*>, 6> marks = {
      {{"org/junit/Test", "JUnit 4"},
       {"org/junit/jupiter/api/Test", "JUnit Jupiter"},
       {"org/junit/jupiter/api/RepeatedTest", "JUnit Jupiter"},
       {"org/junit/jupiter/api/TestFactory", "JUnit Jupiter"},
       {"org/junit/jupiter/params/ParameterizedTest", "JUnit Jupiter"},
       {"org/testng/annotations/Test", "TestNG"}}};
  for (const bytecode::Member& method : file.methods) {
    if (file.super_name == "junit/framework/TestCase" && method.name.starts_with("test")) return "JUnit 4";
    for (const std::string& annotation : bytecode::annotations(file, method)) {
      const auto* mark = std::ranges::find(marks, annotation, [](const auto& each) { return each.first; });
      if (mark != marks.end()) return mark->second;
    }
  }
  return "";
}

void inherit_frameworks(std::map<std::string, std::string>& frameworks,
                        const std::map<std::string, std::string>& superclasses) {
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const auto& [name, superclass] : superclasses) {
      if (frameworks.contains(superclass))
        has_grown |= frameworks.try_emplace(name, frameworks.at(superclass)).second;
    }
  }
}

}  // namespace

TestKinds find_test_kinds(const fs::path& test_classes) {
  const auto source = bytecode::open_classes(test_classes);
  const std::vector<std::string> names = source->names();
  Users users;
  std::vector<std::string> containers;
  std::vector<std::string> spring;
  std::vector<std::string> applications;
  TestKinds kinds;
  std::map<std::string, std::string> superclasses;
  std::set<std::string> enclosing;  // those with JUnit 4's runner Enclosed
  for (const std::string& name : names) {
    bytecode::ClassFile file;
    try {
      file = bytecode::read_class(source->read(name).value_or(""));
      if (std::string framework = framework_of(file); !framework.empty())
        kinds.frameworks[bytecode::dotted(name)] = std::move(framework);
      // In sorted order, a class comes before those inside it.
      const std::optional<bytecode::InnerClass> nesting = bytecode::nesting_of(file);
      const std::string outer = bytecode::enclosing_class(file);
      if (nesting && (nesting->outer.empty() || (nesting->flags & bytecode::access::Static) == 0 ||
                      enclosing.contains(outer)))
        kinds.run_by_outer[bytecode::dotted(name)] = bytecode::dotted(outer);
    } catch (const bytecode::FormatError&) {
      continue;  // the runner reports it
    }
    if (file.has(bytecode::access::Abstract)) kinds.abstract.insert(bytecode::dotted(name));
    superclasses[bytecode::dotted(name)] = bytecode::dotted(file.super_name);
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
      if (starts_with_one_of(text, {"io/quarkus/test/", "io/micronaut/test/"})) applications.push_back(name);
      if (text == "org/junit/experimental/runners/Enclosed") enclosing.insert(name);
      if (std::ranges::binary_search(names, text)) users[text].push_back(name);
    }
  }
  inherit_frameworks(kinds.frameworks, superclasses);
  kinds.with_containers = with_their_users(containers, users);
  kinds.with_spring = with_their_users(spring, users);
  append(applications, spring);
  kinds.with_application = with_their_users(applications, users);
  return kinds;
}

bool is_integration_test(const std::string& class_name) {
  const std::string simple = simple_name(class_name);
  return simple.find('$') == std::string::npos &&
         (simple.starts_with("IT") || simple.ends_with("IT") || simple.ends_with("ITCase"));
}

}  // namespace joulegate::testrun
