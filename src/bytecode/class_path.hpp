// Finds classes as a JVM would, and remembers them. Not for use from several threads.
#pragma once

#include <map>
#include <unordered_map>

#include "bytecode/class_file.hpp"
#include "bytecode/class_source.hpp"

namespace joulegate::bytecode {

// Opening all jars of an application takes longer than using the few that one class needs. So one process
// looks into each, and tells the others.
using JarIndex = std::vector<JarFolders>;

// Adds the jars that it lacks. Throws FormatError for a broken one.
void add_jars(JarIndex& index, const std::vector<fs::path>& class_path);

class ClassPath {
 public:
  // With a `java_home`, the JDK's classes come first. Throws FormatError for a broken jar.
  explicit ClassPath(const std::vector<fs::path>& entries, const fs::path& java_home = {},
                     const JarIndex& index = {});

  // Null if there is no such class. Throws FormatError, naming the file and the fix, if it is broken.
  const ClassFile* find(const std::string& name);
  // Null for a broken class too.
  const ClassFile* try_find(const std::string& name);
  bool is_in_jdk(const std::string& name);
  // Null if there is no such class.
  const ClassSource* source_of(const std::string& name);
  const std::vector<std::unique_ptr<ClassSource>>& sources() const { return sources_; }

  // The class and all that are declared inside it, at any depth.
  std::vector<const ClassFile*> with_nested(const ClassFile& file);
  // The class and all that it inherits from: superclasses first, then interfaces.
  std::vector<const ClassFile*> lineage(const std::string& class_name);
  // Whether `name` is `ancestor`, or extends or implements it.
  bool inherits(const std::string& name, std::string_view ancestor);
  // The class that declares the method or field that a reference means; null if that is unknown.
  const ClassFile* declaring_class(const MemberRef& reference);
  // The classes of `source` that directly extend or implement `name`. The first call reads all of them.
  const std::vector<std::string>& direct_subtypes(const std::string& name, const ClassSource& source);

 private:
  struct Entry {
    const ClassSource* source = nullptr;
    std::unique_ptr<ClassFile> file;
  };

  const Entry& load(const std::string& name);
  template <typename Predicate>
  const ClassFile* find_ancestor(const std::string& name, Predicate matches);

  std::vector<std::unique_ptr<ClassSource>> sources_;
  const ClassSource* jdk_ = nullptr;
  std::unordered_map<std::string, Entry> classes_;
  std::map<const ClassSource*, std::unordered_map<std::string, std::vector<std::string>>> subtypes_;
};

}  // namespace joulegate::bytecode
