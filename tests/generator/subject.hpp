// A compiled class with everything that the search knows of it before it runs anything.
#pragma once

#include "generator/goals/plan.hpp"
#include "generator/junit/checksum.hpp"
#include "generator/junit/test_reader.hpp"
#include "generator/testcase/catalog.hpp"
#include "helpers/javac.hpp"
#include "jvm/jdk.hpp"

namespace joulegate::generator {

inline fs::path compiled(const std::string& source, const TempDir& folder) {
  testing::compile_java(
      {{"p/Subject.java", "package p; import java.util.*; import java.util.function.*;\n" + source}},
      folder.path());
  return folder.path();
}

// `source` declares p.Subject.
struct Subject {
  explicit Subject(const std::string& source) : classes({compiled(source, folder)}, jvm::find_jdk().home) {}

  // `body` is in the writer's form, with qualified names for the classes of other packages.
  RecordedTest read(const std::string& body, const std::string& name = "example") {
    return read_test(javasource::parse_test(plain_form("@Test void " + name + "() {" + body + "}")).value(),
                     operations, {});
  }

  TempDir folder;
  bytecode::ClassPath classes;
  Family family = classes.with_nested(*classes.find("p/Subject"));
  Plan plan = make_plan(classes, family);
  Types types{classes};
  Operations operations{types, "p"};
  Catalog catalog{operations, family, plan.hints, {}};
};

}  // namespace joulegate::generator
