#include "bytecode/class_path.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytecode/attributes.hpp"

namespace joulegate::bytecode {
namespace {

bool has_jar_name(const fs::path& entry) {
  return entry.extension() == ".jar" || entry.extension() == ".zip";
}

const JarFolders* find_jar(const JarIndex& index, const fs::path& entry) {
  const auto found = std::ranges::find(
      index, entry.native(), [](const JarFolders& it) -> const std::string& { return it.jar.native(); });
  return found != index.end() ? &*found : nullptr;
}

}  // namespace

void add_jars(JarIndex& index, const std::vector<fs::path>& class_path) {
  for (const fs::path& entry : class_path) {
    const fs::path jar = fs::absolute(entry);
    if (has_jar_name(jar) && find_jar(index, jar) == nullptr && fs::is_regular_file(jar))
      index.push_back(folders_of(jar));
  }
}

ClassPath::ClassPath(const std::vector<fs::path>& entries, const fs::path& java_home, const JarIndex& index) {
  if (!java_home.empty()) jdk_ = sources_.emplace_back(open_jdk_classes(java_home)).get();
  for (const fs::path& entry : entries) {
    // A build may put a POM or a native library on the class path. The JVM passes over those.
    if (fs::is_regular_file(entry) && !has_jar_name(entry)) continue;
    const JarFolders* known = index.empty() ? nullptr : find_jar(index, fs::absolute(entry));
    sources_.push_back(known != nullptr ? open_classes(*known) : open_classes(entry));
  }
}

const ClassPath::Entry& ClassPath::load(const std::string& name) {
  if (const auto known = classes_.find(name); known != classes_.end()) return known->second;
  for (const auto& source : sources_) {
    try {
      const std::optional<std::string> bytes = source->read(name);
      if (!bytes) continue;
      auto file = std::make_unique<ClassFile>(read_class(*bytes));
      if (file->name != name) throw FormatError("it holds " + dotted(file->name));
      return classes_[name] = {source.get(), std::move(file)};
    } catch (const FormatError& error) {
      throw FormatError(
          fmt::format("the class file {}.class in {} is broken: {}. Build or download it again.", name,
                      source->path().string(), error.what()));
    }
  }
  return classes_[name];
}

const ClassFile* ClassPath::find(const std::string& name) { return load(name).file.get(); }

const ClassFile* ClassPath::try_find(const std::string& name) {
  try {
    return find(name);
  } catch (const FormatError&) {
    return nullptr;
  }
}

const ClassSource* ClassPath::source_of(const std::string& name) {
  return try_find(name) ? load(name).source : nullptr;
}

bool ClassPath::is_in_jdk(const std::string& name) { return jdk_ != nullptr && source_of(name) == jdk_; }

std::vector<const ClassFile*> ClassPath::with_nested(const ClassFile& file) {
  std::vector<const ClassFile*> family{&file};
  for (std::size_t i = 0; i < family.size(); ++i) {
    for (const InnerClass& inner : inner_classes(*family[i])) {
      if (!inner.name.starts_with(file.name + "$")) continue;
      const ClassFile* nested = find(inner.name);
      if (nested && std::ranges::find(family, nested) == family.end()) family.push_back(nested);
    }
  }
  std::sort(family.begin() + 1, family.end(), [](auto* a, auto* b) { return a->name < b->name; });
  return family;
}

// Superclasses come before interfaces. A broken class path may have cycles.
template <typename Predicate>
const ClassFile* ClassPath::find_ancestor(const std::string& name, Predicate matches) {
  std::vector<const ClassFile*> seen;
  const auto visit = [&](const std::string& next) {
    const ClassFile* file = next.empty() ? nullptr : try_find(next);
    if (file == nullptr || std::ranges::find(seen, file) != seen.end()) return false;
    seen.push_back(file);
    return true;
  };
  for (bool more = visit(name); more;) more = visit(seen.back()->super_name);
  for (std::size_t i = 0; i < seen.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    if (matches(*seen[i])) return seen[i];
    for (const std::string& parent : seen[i]->interfaces) visit(parent);
  }
  return nullptr;
}

bool ClassPath::inherits(const std::string& name, std::string_view ancestor) {
  return name == ancestor ||
         find_ancestor(name, [&](const ClassFile& file) { return file.name == ancestor; });
}

const ClassFile* ClassPath::declaring_class(const MemberRef& reference) {
  return find_ancestor(std::string(reference.owner), [&](const ClassFile& file) {
    return reference.descriptor.starts_with('(') ? file.method(reference.name, reference.descriptor)
                                                 : file.field(reference.name);
  });
}

const std::vector<std::string>& ClassPath::direct_subtypes(const std::string& name,
                                                           const ClassSource& source) {
  const auto [index, is_new] = subtypes_.try_emplace(&source);
  if (is_new) {
    for (const std::string& candidate : source.names()) {
      try {
        const ClassFile file = read_class(source.read(candidate).value_or(""));
        index->second[file.super_name].push_back(candidate);
        for (const std::string& parent : file.interfaces) index->second[parent].push_back(candidate);
      } catch (const FormatError&) {
        continue;  // a broken class is nobody's subtype
      }
    }
  }
  return index->second[name];
}

std::vector<const ClassFile*> ClassPath::lineage(const std::string& class_name) {
  std::vector<const ClassFile*> files;
  find_ancestor(class_name, [&](const ClassFile& file) {
    files.push_back(&file);
    return false;
  });
  return files;
}

}  // namespace joulegate::bytecode
