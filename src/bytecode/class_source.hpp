// One place that holds class files: a folder, a jar, or a JDK's own classes.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace joulegate::bytecode {

class ClassSource {
 public:
  explicit ClassSource(fs::path path) : path_(std::move(path)) {}
  virtual ~ClassSource() = default;
  ClassSource(const ClassSource&) = delete;
  ClassSource& operator=(const ClassSource&) = delete;

  const fs::path& path() const { return path_; }
  // Internal names, sorted, without module-info and what is under META-INF.
  virtual std::vector<std::string> names() const = 0;
  // Those of one package, such as "a/b".
  virtual std::vector<std::string> names_in(const std::string& package) const;
  // False only if it has no file directly in that folder.
  virtual bool may_have_folder(std::string_view /*folder*/) const { return true; }
  // Throws FormatError if the class is there but cannot be unpacked.
  virtual std::optional<std::string> read(const std::string& name) const = 0;
  // The module-info class of each module in it: a JDK has many, others one at most. Throws as `read` does.
  virtual std::vector<std::string> module_infos() const;
  // A jar's, or empty. Throws as `read` does.
  virtual std::string manifest() const { return ""; }

 private:
  fs::path path_;
};

// What another process has seen in a jar.
struct JarFolders {
  fs::path jar;
  std::set<std::string, std::less<>> folders;  // that hold a file; "" is the root
};

// Throws FormatError, naming the file, for a broken jar.
JarFolders folders_of(const fs::path& jar);

// The jar is opened only when one of its folders is asked for.
std::unique_ptr<ClassSource> open_classes(const JarFolders& known);

// A folder or a jar; a missing path holds no classes. Throws FormatError, naming the file, for a broken jar.
std::unique_ptr<ClassSource> open_classes(const fs::path& path);

// rt.jar on JDK 8, and the runtime image on later ones.
std::unique_ptr<ClassSource> open_jdk_classes(const fs::path& java_home);

}  // namespace joulegate::bytecode
