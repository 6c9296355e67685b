// What a change does to a project's compiled code.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/diff.hpp"

namespace joulegate {

// A lambda or a compiler's accessor counts as part of the method that uses it, and so does an anonymous
// class.
struct MethodChange {
  ChangeKind kind = ChangeKind::Changed;  // never Renamed
  std::string class_name;                 // "a.b.Foo", or a class in it: "a.b.Foo$Bar"
  std::string name;                       // "total", "<init>", "<clinit>"
  std::string descriptor;                 // "(ILjava/lang/String;)J"
  std::string signature;                  // for people: "total(int, String)", "Bar.Bar()"
};

// "a.b.Foo.total", also for its overloads and for a lambda in that method.
std::string method_name(const std::string& class_name, const std::string& method);
std::string class_of_method(const std::string& method);
// "a.b.Foo" for that class and all inside it.
inline std::string outermost_class(const std::string& name) { return name.substr(0, name.find('$')); }

enum class ClassOrigin {
  JavaSource,       // written by the project's people: the only kind that is worth a suite
  GeneratedSource,  // written by the build, or with no source at all
  OtherLanguage,    // Kotlin, Scala, Groovy
  ReleaseCopy,      // only its `release_copies` changed
};

// A top-level class with the classes nested in it. A second top-level class of a source file has an entry of
// its own, with the same `source`.
struct ClassChange {
  ChangeKind kind = ChangeKind::Changed;
  std::string name;        // "a.b.Foo"
  std::string module;      // its id
  std::string old_name;    // the same as `name` unless Renamed
  std::string old_module;  // likewise: a class that moves to another module is Renamed
  ClassOrigin origin = ClassOrigin::JavaSource;
  fs::path source;  // relative to the repository's root; empty for a generated source
  // Empty if only fields, annotations or supertypes changed, or if there is no base to compare with.
  std::vector<MethodChange> methods;
  // The Java releases whose copy of it changed in a multi-release build. Tests run on folders, which hide
  // those.
  std::set<int> release_copies;
};

// A module of head that changed, or that depends on one that did.
struct AffectedModule {
  std::string id;
  bool is_new = false;  // the base has no such module
  bool classes_differ = false;
  bool resources_differ = false;     // main or test; build stamps do not count
  bool dependencies_differ = false;  // the libraries on the test class path
  bool tests_differ = false;         // the bytecode of the tests, or how Surefire starts them
  bool upstream_differs = false;     // classes, resources or dependencies of a module that it depends on

  // Whether the same tests could cost something else on head than on base.
  bool code_differs() const {
    return is_new || classes_differ || resources_differ || dependencies_differ || upstream_differs;
  }
};

struct ChangeSet {
  std::vector<ClassChange> classes;     // main classes only; sorted by name
  std::vector<AffectedModule> modules;  // in head's order; empty if nothing that runs has changed
};

}  // namespace joulegate
