// Answers one JVM's Rewriting.java, which sends each class that it loads.
//
// A request is the class's name and its bytes, each after its length. An answer is whether the class is the
// project's, the number of methods() so far, and the rewritten bytes after their length; none if it stays.
#pragma once

#include <map>

#include "work/counters.hpp"
#include "work/library_classes.hpp"

namespace joulegate::work {

class ClassExchange {
 public:
  // `project` has the origins of all classes that are no library's, by internal name.
  ClassExchange(LibraryClasses& libraries, std::map<std::string, Origin, std::less<>> project)
      : libraries_(libraries), project_(std::move(project)) {}

  // Takes the whole requests off the front of `received`, and returns their answers.
  std::string answer(std::string& received);

  // The names of the project's methods, by their numbers.
  const std::vector<std::string>& methods() const { return methods_; }
  // False if a class of the project runs without noting it.
  bool traces_all() const { return traces_all_; }

 private:
  std::string rewritten(std::string_view bytes, Origin origin);

  LibraryClasses& libraries_;
  std::map<std::string, Origin, std::less<>> project_;
  std::vector<std::string> methods_;
  bool traces_all_ = true;
};

}  // namespace joulegate::work
