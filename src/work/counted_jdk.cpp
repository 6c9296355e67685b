#include "work/counted_jdk.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <map>

#include "bytecode/class_source.hpp"
#include "bytecode/runtime_image.hpp"
#include "support/checked_file.hpp"
#include "work/counters.hpp"

namespace joulegate::work {
namespace {

// The others are rewritten if a test loads them.
bool is_core(const std::string& name) {
  constexpr std::array packages = {"java/lang",
                                   "java/lang/invoke",
                                   "java/lang/reflect",
                                   "java/io",
                                   "java/net",
                                   "java/nio",
                                   "java/nio/charset",
                                   "java/nio/file",
                                   "java/util",
                                   "java/util/concurrent",
                                   "java/util/concurrent/atomic",
                                   "java/util/concurrent/locks",
                                   "java/util/jar",
                                   "java/util/regex",
                                   "java/util/stream",
                                   "java/util/zip",
                                   "java/math",
                                   "jdk/internal/util",
                                   "sun/nio/ch",
                                   "sun/nio/cs",
                                   "sun/nio/fs"};
  return std::ranges::find(packages, bytecode::package_of(name)) != packages.end();
}

void write_jar(const fs::path& file, const std::map<std::string, std::string>& classes) {
  std::unique_ptr<zip_t, decltype(&zip_discard)> jar(
      zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
  bool is_written = jar != nullptr;
  for (auto each = classes.begin(); is_written && each != classes.end(); ++each) {
    zip_source_t* source = zip_source_buffer(jar.get(), each->second.data(), each->second.size(), 0);
    const zip_int64_t index = zip_file_add(jar.get(), (each->first + ".class").c_str(), source, 0);
    is_written = index >= 0 && zip_set_file_compression(jar.get(), index, ZIP_CM_STORE, 0) == 0;
  }
  if (!is_written || zip_close(jar.get()) != 0)
    throw JobError(
        fmt::format("cannot write {}. Check its folder's permissions and the free space.", file.string()));
  std::ignore = jar.release();  // zip_close has freed it
}

void write_counted_jdk(const Jdk& jdk, const fs::path& runner_jar, const fs::path& jar) {
  const auto source = jdk.version > 8 ? bytecode::open_runtime_image(jdk.home / "lib/modules", "java.base")
                                      : bytecode::open_jdk_classes(jdk.home);
  const std::string counters(counters_class);
  std::map<std::string, std::string> classes{
      {counters, bytecode::open_classes(runner_jar)->read(counters).value()}};
  std::vector<std::string> no_methods;
  for (const std::string& name : source->names()) {
    if (!is_core(name)) continue;
    try {
      classes[name] =
          with_counters(bytecode::read_class(source->read(name).value()), Origin::Library, no_methods);
    } catch (const bytecode::TooLarge&) {
      continue;  // it runs as it is
    }
  }
  write_jar(jar, classes);
}

}  // namespace

CountedJdk counted_jdk(const Jdk& jdk, const fs::path& runner_jar, const fs::path& folder) {
  const fs::path jar = folder / "jdk.jar";
  if (!is_as_checked(jar)) {
    fs::create_directories(folder);
    write_counted_jdk(jdk, runner_jar, jar);
    write_checksum(jar);
  }
  std::vector<std::string> options = {
      (jdk.version > 8 ? "--patch-module=java.base=" : "-Xbootclasspath/p:") + jar.string(), "-Xshare:off",
      // The optimising compiler would remove allocations and replace whole loops, at moments of its own
      // choosing.
      "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m",
      // So that methods are compiled and inlined as they would be without counters.
      "-XX:-DontCompileHugeMethods", jdk.version >= 14 ? "-XX:C1MaxInlineSize=60" : "-XX:MaxInlineSize=60"};
  if (jdk.version >= 14)
    options.insert(options.end(), {"-XX:+UnlockDiagnosticVMOptions", "-XX:C1InlineStackLimit=9"});
  return {jar, options};
}

}  // namespace joulegate::work
