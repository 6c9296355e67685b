#include "bytecode/attributes.hpp"

namespace joulegate::bytecode {
namespace {

// Calls `read_entry` for each entry of an attribute that starts with a count.
template <typename ReadEntry>
auto read_table(const Declaration& declaration, std::string_view name, ReadEntry read_entry) {
  std::vector<std::invoke_result_t<ReadEntry, ByteReader&>> entries;
  if (const Attribute* attribute = declaration.attribute(name)) {
    ByteReader in(attribute->bytes);
    for (int count = in.u2(); count > 0; --count) entries.push_back(read_entry(in));
  }
  return entries;
}

void skip_element_pairs(ByteReader& in, int depth);

void skip_element(ByteReader& in, int depth) {
  constexpr int max_depth = 64;
  if (depth > max_depth) throw FormatError("an annotation is nested too deeply");
  const char kind = static_cast<char>(in.u1());
  const int first = in.u2();
  if (kind == 'e') in.u2();
  if (kind == '@') skip_element_pairs(in, depth + 1);
  for (int i = 0; kind == '[' && i < first; ++i) skip_element(in, depth + 1);
}

void skip_element_pairs(ByteReader& in, int depth) {
  for (int count = in.u2(); count > 0; --count) {
    in.u2();
    skip_element(in, depth);
  }
}

}  // namespace

std::vector<InnerClass> inner_classes(const ClassFile& file) {
  return read_table(file, "InnerClasses", [&](ByteReader& in) {
    InnerClass inner{.name = file.pool.class_name(in.u2())};
    if (const std::uint16_t outer = in.u2()) inner.outer = file.pool.class_name(outer);
    if (const std::uint16_t simple_name = in.u2()) inner.simple_name = file.pool.utf8(simple_name);
    inner.flags = in.u2();
    return inner;
  });
}

std::optional<InnerClass> nesting_of(const ClassFile& file) {
  for (InnerClass& inner : inner_classes(file)) {
    if (inner.name == file.name) return std::move(inner);
  }
  return std::nullopt;
}

std::string enclosing_class(const ClassFile& file) {
  if (const Attribute* method = file.attribute("EnclosingMethod")) {
    return file.pool.class_name(ByteReader(method->bytes).u2());
  }
  const auto nesting = nesting_of(file);
  return nesting ? nesting->outer : "";
}

std::vector<BootstrapMethod> bootstrap_methods(const ClassFile& file) {
  return read_table(file, "BootstrapMethods", [](ByteReader& in) {
    BootstrapMethod method{.handle = in.u2()};
    for (int count = in.u2(); count > 0; --count) method.arguments.push_back(in.u2());
    return method;
  });
}

std::vector<MemberRef> referenced_methods(const ClassFile& owner, const Instruction& instruction) {
  const ConstantPool& pool = owner.pool;
  const std::vector<BootstrapMethod> bootstraps = bootstrap_methods(owner);
  const std::size_t index = pool.at(instruction.operand).first;
  if (index >= bootstraps.size()) throw FormatError("a bootstrap method is missing");
  std::vector<MemberRef> methods;
  for (const std::uint16_t argument : bootstraps[index].arguments) {
    if (pool.at(argument).tag != Tag::MethodHandle) continue;
    const MemberRef member = pool.member(pool.at(argument).second);
    if (member.descriptor.starts_with('(')) methods.push_back(member);
  }
  return methods;
}

std::string text_attribute(const ClassFile& file, const Declaration& declaration, std::string_view name) {
  const Attribute* attribute = declaration.attribute(name);
  return attribute ? file.pool.utf8(ByteReader(attribute->bytes).u2()) : "";
}

std::vector<std::string> class_list(const ClassFile& file, const Declaration& declaration,
                                    std::string_view name) {
  return read_table(declaration, name, [&](ByteReader& in) { return file.pool.class_name(in.u2()); });
}

std::vector<std::string> annotations(const ClassFile& file, const Declaration& declaration) {
  const auto read_annotation = [&](ByteReader& in) {
    const std::string& descriptor = file.pool.utf8(in.u2());
    if (descriptor.size() < 3) throw FormatError("an annotation has no class");
    skip_element_pairs(in, 0);
    return descriptor.substr(1, descriptor.size() - 2);
  };
  std::vector<std::string> names = read_table(declaration, "RuntimeVisibleAnnotations", read_annotation);
  for (std::string& name : read_table(declaration, "RuntimeInvisibleAnnotations", read_annotation))
    names.push_back(std::move(name));
  return names;
}

}  // namespace joulegate::bytecode
