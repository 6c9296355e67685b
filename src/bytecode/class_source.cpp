#include "bytecode/class_source.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>

#include "bytecode/class_file.hpp"
#include "bytecode/runtime_image.hpp"

namespace joulegate::bytecode {
namespace {

constexpr std::string_view extension = ".class";

std::vector<std::string> class_names(std::vector<std::string> files) {
  std::erase_if(files, [](const std::string& file) {
    return !file.ends_with(extension) || file.starts_with("META-INF/") || file == "module-info.class";
  });
  for (std::string& file : files) file.resize(file.size() - extension.size());
  std::ranges::sort(files);
  return files;
}

std::string_view folder_of(std::string_view file) {
  const std::size_t slash = file.rfind('/');
  return file.substr(0, slash == std::string_view::npos ? 0 : slash);
}

class Folder final : public ClassSource {
 public:
  using ClassSource::ClassSource;

  std::vector<std::string> names() const override {
    std::vector<std::string> files;
    for (const fs::path& file : list_files(path(), extension))
      files.push_back(file.lexically_relative(path()));
    return class_names(std::move(files));
  }

  std::vector<std::string> names_in(const std::string& package) const override {
    std::vector<std::string> files;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(path() / package, missing))
      files.push_back(package / entry.path().filename());
    return class_names(std::move(files));
  }

  std::optional<std::string> read(const std::string& name) const override {
    if (name.starts_with('/') || name.find('.') != std::string::npos) return std::nullopt;
    const fs::path file = path() / (name + ".class");
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(file, missing);
    if (missing) return std::nullopt;
    if (size > max_class_file_bytes) throw FormatError("it is larger than 64 MiB");
    return read_file(file);
  }
};

class Jar final : public ClassSource {
 public:
  explicit Jar(const fs::path& file) : ClassSource(file) { archive(); }
  explicit Jar(const JarFolders& known) : ClassSource(known.jar), folders_(known.folders) {}

  std::vector<std::string_view> files() const {
    std::vector<std::string_view> files;
    for (zip_int64_t i = 0, count = zip_get_num_entries(archive(), 0); i < count; ++i) {
      if (const char* name = zip_get_name(archive(), i, 0)) files.emplace_back(name);
    }
    return files;
  }

  std::vector<std::string> names() const override {
    const std::vector<std::string_view> all = files();
    return class_names({all.begin(), all.end()});
  }

  std::vector<std::string> names_in(const std::string& package) const override {
    if (!may_have_folder(package)) return {};
    std::vector<std::string_view> found = files();
    std::erase_if(found, [&](std::string_view file) { return folder_of(file) != package; });
    return class_names({found.begin(), found.end()});
  }

  bool may_have_folder(std::string_view folder) const override {
    return !folders_ || folders_->contains(folder);
  }

  std::optional<std::string> read(const std::string& name) const override { return unpack(name + ".class"); }

  std::string manifest() const override { return unpack("META-INF/MANIFEST.MF").value_or(""); }

 private:
  zip_t* archive() const {
    int code = 0;
    if (!archive_) archive_.reset(zip_open(path().c_str(), ZIP_RDONLY, &code));
    if (archive_) return archive_.get();
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    throw FormatError(fmt::format("the jar {} is broken: {}. Delete it, then download or build it again.",
                                  path().string(), cause));
  }

  std::optional<std::string> unpack(const std::string& path) const {
    zip_stat_t entry;
    if (!may_have_folder(folder_of(path)) || zip_stat(archive(), path.c_str(), 0, &entry) != 0)
      return std::nullopt;
    if (entry.size > max_class_file_bytes) throw FormatError("it is larger than 64 MiB");
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive(), entry.index, 0),
                                                                  zip_fclose);
    // Asking for one byte more makes libzip reach the end, where it checks the CRC.
    std::string bytes(entry.size + 1, '\0');
    if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(entry.size) ||
        zip_fread(file.get(), &bytes.back(), 1) != 0) {
      throw FormatError("it cannot be unpacked");
    }
    bytes.pop_back();
    return bytes;
  }

  std::optional<decltype(JarFolders::folders)> folders_;
  mutable std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, zip_discard};
};

}  // namespace

std::vector<std::string> ClassSource::names_in(const std::string& package) const {
  std::vector<std::string> found = names();
  std::erase_if(found, [&](const std::string& name) { return folder_of(name) != package; });
  return found;
}

std::vector<std::string> ClassSource::module_infos() const {
  if (const auto bytes = read("module-info")) return {*bytes};
  // Libraries that also run on Java 8 keep it with the classes for a later release.
  for (const int release : {9, 11, 17, 21, 25}) {
    if (const auto bytes = read(fmt::format("META-INF/versions/{}/module-info", release))) return {*bytes};
  }
  return {};
}

JarFolders folders_of(const fs::path& jar) {
  JarFolders found{jar};
  const Jar opened(jar);
  for (const std::string_view file : opened.files()) {
    if (!file.ends_with('/') && !found.folders.contains(folder_of(file)))
      found.folders.emplace(folder_of(file));
  }
  return found;
}

std::unique_ptr<ClassSource> open_classes(const JarFolders& known) { return std::make_unique<Jar>(known); }

std::unique_ptr<ClassSource> open_classes(const fs::path& path) {
  if (fs::is_regular_file(path)) return std::make_unique<Jar>(path);
  return std::make_unique<Folder>(path);
}

std::unique_ptr<ClassSource> open_jdk_classes(const fs::path& java_home) {
  const fs::path image = java_home / "lib/modules";
  if (fs::exists(image)) return open_runtime_image(image);
  return std::make_unique<Jar>(java_home / "jre/lib/rt.jar");
}

}  // namespace joulegate::bytecode
