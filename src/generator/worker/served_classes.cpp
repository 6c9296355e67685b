#include "generator/worker/served_classes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/goals/mock_class.hpp"
#include "generator/goals/silent_logging.hpp"
#include "generator/goals/validated_class.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

// As in PlainMockMaker.java.
constexpr std::string_view plain_mock_prefix = "joulegate/mock/", plain_mock_suffix = "$JoulegateMock";
constexpr int first_versioned_release = 9;

bool is_of_test_library(std::string_view name) {
  constexpr std::array libraries{"org/junit/",   "org/mockito/",    "org/objenesis/",
                                 "org/assertj/", "org/opentest4j/", "net/bytebuddy/"};
  return std::ranges::any_of(libraries, [&](const char* start) { return name.starts_with(start); });
}

bool has_versions(const bytecode::JarIndex& jars, const fs::path& jar) {
  constexpr std::string_view versions = "META-INF/versions/";
  const auto known = std::ranges::find(jars, jar, &bytecode::JarFolders::jar);
  if (known == jars.end()) return false;
  const auto folder = known->folders.lower_bound(versions);
  return folder != known->folders.end() && folder->starts_with(versions);
}

std::optional<std::string> plain_mock(bytecode::ClassPath& classes, const std::string& name) {
  const std::size_t start = name.starts_with(plain_mock_prefix) ? plain_mock_prefix.size() : 0;
  const bytecode::ClassFile* mocked =
      classes.try_find(name.substr(start, name.size() - start - plain_mock_suffix.size()));
  if (mocked == nullptr) return std::nullopt;
  return mock_class(classes, *mocked, name, {"joulegate/validator/PlainMockMaker", "answer"});
}

}  // namespace

template <ServedClasses::Answer answer>
jbyteArray ServedClasses::serve(JNIEnv* env, jclass /*owner*/, jlong address, jbyteArray question) try {
  const ServedClasses& self = *std::bit_cast<const ServedClasses*>(address);
  if (env == self.place_.jvm.env()) self.place_.watchdog.note_progress();
  const std::string text = bytes_in(env, question);
  std::unique_lock lock(self.mutex_);
  const Bytes bytes = (self.*answer)(text);
  lock.unlock();
  return bytes ? new_byte_array(env, *bytes) : nullptr;
} catch (const JobError&) {
  return nullptr;
}

ServedClasses::ServedClasses(const Workplace& place) : place_(place) {
  const auto& all = place.classes.sources();
  std::transform(all.begin() + 1, all.end(), std::back_inserter(sources_),
                 [](const auto& it) { return it.get(); });
  for (const bytecode::ClassSource* source : sources_) {
    if (has_versions(place.setup.jars, source->path())) multi_release_.insert(source);
  }
  jclass owner = place.jvm.find_class("joulegate/validator/Classes");
  const auto bind = [&](const char* name, auto* function) {
    place.jvm.bind_native(owner, name, "(J[B)[B", reinterpret_cast<void*>(function));
  };
  bind("namesIn", &serve<&ServedClasses::names_in>);
  bind("entriesWith", &serve<&ServedClasses::entries_with>);
  bind("forCompiling", &serve<&ServedClasses::for_compiling>);
  bind("forRunning", &serve<&ServedClasses::for_running>);
  bind("rewritten", &serve<&ServedClasses::rewritten>);
}

ServedClasses::Bytes ServedClasses::names_in(const std::string& package) const {
  std::set<std::string> names;
  for (const bytecode::ClassSource* source : sources_)
    std::ranges::move(source->names_in(package), std::inserter(names, names.end()));
  return join(names, "\n");
}

ServedClasses::Bytes ServedClasses::entries_with(const std::string& folder) const {
  std::vector<fs::path> entries;
  for (const bytecode::ClassSource* source : sources_) {
    if (source->may_have_folder(folder)) entries.push_back(source->path());
  }
  return join(entries, "\n");
}

// A jar may hold a class once more for later releases of Java.
ServedClasses::Bytes ServedClasses::read(const std::string& name, int release) const {
  for (const bytecode::ClassSource* source : sources_) {
    for (int version = multi_release_.contains(source) ? release : 0; version >= first_versioned_release;
         --version) {
      const Bytes bytes = source->read(fmt::format("META-INF/versions/{}/{}", version, name));
      if (bytes && source->manifest().find("Multi-Release: true") != std::string::npos) return bytes;
    }
    if (Bytes bytes = source->read(name)) return bytes;
  }
  return std::nullopt;
}

ServedClasses::Bytes ServedClasses::for_compiling(const std::string& name) const { return read(name, 0); }

ServedClasses::Bytes ServedClasses::for_running(const std::string& name) const {
  if (name.ends_with(plain_mock_suffix)) return plain_mock(place_.classes, name);
  Bytes bytes = silent_class(place_.classes, name);
  if (!bytes) bytes = read(name, place_.setup.jdk.version);
  return bytes && !is_of_test_library(name) ? rewritten(*bytes) : bytes;
}

ServedClasses::Bytes ServedClasses::rewritten(const std::string& original) const try {
  return validated_class(place_.classes, original, place_.setup.place == Place::West).value_or(original);
} catch (const JobError&) {
  return original;  // the JVM may take what our rewriter does not
}

}  // namespace joulegate::generator
