// A project that javac alone builds, which makes a job quick.
#pragma once

#include "commands/job_test.hpp"
#include "helpers/paths.hpp"

namespace joulegate::testing {

// Its libraries are JUnit 4, in a folder that git ignores.
inline Files plain_project(const GitCheckout& checkout) {
  for (const fs::path& jar : java_libraries()) {
    if (jar.filename() == "junit.jar" || jar.filename() == "hamcrest-core.jar")
      write_file(checkout.root() / "lib" / jar.filename(), read_file(jar));
  }
  return {{".gitignore", "lib/\nout/\n"},
          {"test/Nothing.java", "class Nothing {}"},
          {"build.sh", R"sh(set -e
javac -J-XX:TieredStopAtLevel=1 -d out/main $(find src -name '*.java')
javac -J-XX:TieredStopAtLevel=1 -cp 'out/main:lib/*' -d out/test $(find test -name '*.java')
)sh"},
          {"joulegate.toml", R"([project]
build_command = "sh build.sh"
classes = "out/main"
test_classes = "out/test"
class_path = ["lib/*"]
)"}};
}

inline std::string sign_class(const std::string& name, const std::string& more = "") {
  return "package shop;\npublic class " + name + " {\n  private " + name +
         "() {}\n  public static String of(int n) {\n    if (n > 9) return \"big\";\n    if (n < 0) return "
         "\"minus\";\n"
         "    return \"small\";\n  }\n" +
         more + "}\n";
}

}  // namespace joulegate::testing
