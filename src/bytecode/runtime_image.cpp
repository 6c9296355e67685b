#include "bytecode/runtime_image.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>

#include "bytecode/class_file.hpp"
#include "support/descriptor.hpp"

namespace joulegate::bytecode {
namespace {

// The image is in the machine's byte order.
template <typename Number>
Number native(ByteReader& in) {
  Number value{};
  const std::string_view bytes = in.take(sizeof value);
  std::memcpy(&value, bytes.data(), bytes.size());
  return value;
}

enum Field { End, Module, Parent, Base, Extension, Offset, CompressedSize, Size, FieldCount };
using Location = std::array<std::uint64_t, FieldCount>;

Location read_location(ByteReader in) {
  Location location{};
  for (std::uint8_t header = in.u1(); header >> 3 != End; header = in.u1()) {
    std::uint64_t value = 0;
    for (int i = 0; i <= (header & 7); ++i) value = value << 8 | in.u1();
    if (header >> 3 < FieldCount) location[header >> 3] = value;
  }
  return location;
}

class RuntimeImage final : public ClassSource {
 public:
  RuntimeImage(const fs::path& file, const std::string& module)
      : ClassSource(file), file_(::open(file.c_str(), O_RDONLY | O_CLOEXEC)) {
    constexpr std::size_t header_size = 28;
    const std::string header_bytes = read_at(0, header_size);
    ByteReader header(header_bytes);
    if (native<std::uint32_t>(header) != 0xcafedada) fail();
    header.take(12);  // version, flags and the number of resources
    const std::size_t table_bytes = 4 * std::size_t{native<std::uint32_t>(header)};
    const std::size_t location_bytes = native<std::uint32_t>(header);
    const std::size_t string_bytes = native<std::uint32_t>(header);

    index_ = read_at(header_size + table_bytes, table_bytes + location_bytes + string_bytes);
    content_start_ = header_size + table_bytes + index_.size();
    ByteReader index(index_);
    ByteReader offsets(index.take(table_bytes));
    locations_ = index.take(location_bytes);
    strings_ = index.take(string_bytes);
    while (offsets.remaining() > 0) {
      const auto offset = native<std::uint32_t>(offsets);
      const Location location = location_at(offset);
      if (text(location[Extension]) != "class") continue;
      if (!module.empty() && text(location[Module]) != module) continue;
      if (!text(location[Parent]).empty()) {
        packages_[text(location[Parent])].push_back({text(location[Base]), offset});
      } else if (text(location[Base]) == "module-info") {
        module_infos_.push_back(location);
      }
    }
  }

  std::vector<std::string> names() const override {
    std::vector<std::string> all;
    for (const auto& [package, classes] : packages_) {
      for (const Class& each : classes) all.push_back(fmt::format("{}/{}", package, each.simple_name));
    }
    std::ranges::sort(all);
    return all;
  }

  std::optional<std::string> read(const std::string& name) const override {
    const std::size_t slash = name.rfind('/');
    const auto package = packages_.find(std::string_view(name).substr(0, slash));
    if (package == packages_.end()) return std::nullopt;
    const auto found =
        std::ranges::find(package->second, std::string_view(name).substr(slash + 1), &Class::simple_name);
    if (found == package->second.end()) return std::nullopt;
    return unpack(location_at(found->location));
  }

  std::vector<std::string> module_infos() const override {
    std::vector<std::string> all;
    all.reserve(module_infos_.size());
    for (const Location& location : module_infos_) all.push_back(unpack(location));
    return all;
  }

 private:
  struct Class {
    std::string_view simple_name;
    std::uint32_t location;
  };

  Location location_at(std::size_t offset) const {
    if (offset >= locations_.size()) fail();
    return read_location(ByteReader(locations_.substr(offset)));
  }

  std::string_view text(std::size_t offset) const {
    if (offset >= strings_.size()) fail();
    return strings_.substr(offset, strings_.find('\0', offset) - offset);
  }

  std::string unpack(const Location& location) const {
    const std::uint64_t start = content_start_ + location[Offset];
    if (location[CompressedSize] == 0) return read_at(start, location[Size]);

    constexpr std::size_t compression_header_size = 29;
    const std::string packed =
        read_at(start + compression_header_size, location[CompressedSize] - compression_header_size);
    std::string bytes(std::min<std::size_t>(location[Size], max_class_file_bytes), '\0');
    uLongf size = bytes.size();
    if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                   reinterpret_cast<const Bytef*>(packed.data()), packed.size()) != Z_OK) {
      fail();
    }
    return bytes;
  }

  [[noreturn]] void fail() const {
    throw FormatError(fmt::format("cannot read the JDK's classes in {}. Use a JDK as its vendor ships it.",
                                  path().string()));
  }

  std::string read_at(std::uint64_t offset, std::size_t size) const {
    if (size > max_class_file_bytes) fail();
    std::string bytes(size, '\0');
    if (::pread(file_.get(), bytes.data(), size, static_cast<off_t>(offset)) != static_cast<ssize_t>(size))
      fail();
    return bytes;
  }

  Descriptor file_;
  std::uint64_t content_start_ = 0;
  std::string index_;  // the views point into it
  std::string_view locations_;
  std::string_view strings_;
  std::unordered_map<std::string_view, std::vector<Class>> packages_;
  std::vector<Location> module_infos_;
};

}  // namespace

std::unique_ptr<ClassSource> open_runtime_image(const fs::path& file, const std::string& module) {
  return std::make_unique<RuntimeImage>(file, module);
}

}  // namespace joulegate::bytecode
