// A class file, read and written. Names are internal ones ("a/b/Foo$Bar"). Attributes stay as bytes,
// so an unknown attribute or a newer version is no obstacle; attributes.hpp and code.hpp open them.
#pragma once

#include <string>
#include <vector>

#include "bytecode/constant_pool.hpp"

namespace joulegate::bytecode {

inline constexpr std::size_t max_class_file_bytes = 64 << 20;
inline constexpr std::uint16_t java_8_version = 52;

namespace access {
inline constexpr std::uint16_t Public = 0x1, Private = 0x2, Protected = 0x4, Static = 0x8, Final = 0x10,
                               Synchronized = 0x20, Bridge = 0x40, Varargs = 0x80, Native = 0x100,
                               Interface = 0x200, Abstract = 0x400, Synthetic = 0x1000, Annotation = 0x2000,
                               Enum = 0x4000;
}  // namespace access

struct Attribute {
  std::string name;
  std::string bytes;
};

// What classes, fields and methods have in common.
struct Declaration {
  std::uint16_t flags = 0;
  std::string name;
  std::vector<Attribute> attributes;

  bool has(std::uint16_t any_of_flags) const { return (flags & any_of_flags) != 0; }
  const Attribute* attribute(std::string_view attribute_name) const;
};

struct Member : Declaration {
  std::string descriptor;
};

struct ClassFile : Declaration {
  std::uint16_t minor_version = 0;
  std::uint16_t major_version = 0;
  ConstantPool pool;
  std::string super_name;  // empty for java/lang/Object and module-info
  std::vector<std::string> interfaces;
  std::vector<Member> fields;
  std::vector<Member> methods;

  int java_release() const { return major_version - 44; }
  const Member* method(std::string_view method_name, std::string_view descriptor) const;
  const Member* field(std::string_view field_name) const;
};

// Throws FormatError with the cause only; the caller knows which file it was.
ClassFile read_class(std::string_view bytes);

// Adds the names that it needs to the pool. Throws TooLarge.
std::string write_class(ClassFile& file);

// "a/b/Foo" to "a.b.Foo", and back.
std::string dotted(std::string_view internal_name);
std::string slashed(std::string_view binary_name);
// "a/b" for "a/b/Foo".
std::string_view package_of(std::string_view internal_name);

}  // namespace joulegate::bytecode
