// Finds the project's classes, and the files that they were compiled from.
#pragma once

#include "bytecode/class_path.hpp"
#include "model/project.hpp"

namespace joulegate::compare {

class SourceFiles {
 public:
  explicit SourceFiles(const Project& project);

  // Takes "a.b.Foo". Only the main code counts.
  bool has_class(const std::string& name) { return classes_.try_find(bytecode::slashed(name)) != nullptr; }
  // From the repository's root. Empty if the method's class has no source in the project.
  std::string file_of(const std::string& method);

 private:
  const Project& project_;
  bytecode::ClassPath classes_;
};

}  // namespace joulegate::compare
