#include "compare/renamed_code.hpp"

#include <algorithm>

#include "bytecode/class_path.hpp"
#include "support/text.hpp"

namespace joulegate::compare {
namespace {

// A member is also reached, and overridden, through the subtypes of its class.
std::string name_after(const bytecode::MemberRef& member, const Renames& renames,
                       bytecode::ClassPath& classes) {
  for (const MemberRename& each : renames.members) {
    if (each.name == member.name && each.descriptor == member.descriptor &&
        classes.inherits(std::string(member.owner), each.owner))
      return each.new_name;
  }
  return std::string(member.name);
}

// A lambda is made under the name of the method that it implements.
std::string lambda_name_after(const bytecode::MemberRef& site, const Renames& renames,
                              bytecode::ClassPath& classes) {
  const std::string_view result = site.descriptor.substr(site.descriptor.rfind(')') + 1);
  for (const MemberRename& each : renames.members) {
    if (each.name == site.name && result.starts_with('L') &&
        classes.inherits(std::string(result.substr(1, result.size() - 2)), each.owner))
      return each.new_name;
  }
  return std::string(site.name);
}

void rename_members(bytecode::ClassFile& file, const Renames& renames, bytecode::ClassPath& classes) {
  using bytecode::Tag;
  for (std::size_t index = 1, count = file.pool.size(); index < count; ++index) {
    bytecode::Constant constant = file.pool.at(index);
    const bool is_lambda = constant.tag == Tag::InvokeDynamic;
    if (!is_lambda && (constant.tag < Tag::Field || constant.tag > Tag::InterfaceMethod)) continue;
    const bytecode::MemberRef member = file.pool.member(index);
    const std::string name = (is_lambda ? lambda_name_after : name_after)(member, renames, classes);
    if (name == member.name) continue;
    constant.second =
        file.pool.at(file.pool.add_member(Tag::Method, {file.name, name, member.descriptor})).second;
    file.pool.replace(index, constant);
  }
  for (auto* members : {&file.fields, &file.methods}) {
    for (bytecode::Member& member : *members)
      member.name = name_after({file.name, member.name, member.descriptor}, renames, classes);
  }
}

void rename_classes(bytecode::ClassFile& file, const Renames& renames) {
  for (std::size_t index = 1; index < file.pool.size(); ++index) {
    const bytecode::Constant& constant = file.pool.at(index);
    if (constant.tag != bytecode::Tag::Utf8) continue;
    std::string text = renames.types(renames.class_name(constant.text));
    if (text != constant.text)
      file.pool.replace(index, {.tag = bytecode::Tag::Utf8, .text = std::move(text)});
  }
  file.name = renames.class_name(file.name);
  file.super_name = renames.class_name(file.super_name);
  for (std::string& name : file.interfaces) name = renames.class_name(name);
  for (auto* members : {&file.fields, &file.methods}) {
    for (bytecode::Member& member : *members) member.descriptor = renames.types(member.descriptor);
  }
}

}  // namespace

void write_renamed_tests(const Subject& subject, const Renames& renames, const fs::path& folder) {
  bytecode::ClassPath classes(subject.class_path());
  for (const std::string& name : subject.test_class_names()) {
    const bytecode::ClassFile* original = classes.try_find(bytecode::slashed(name));
    if (original == nullptr) continue;
    bytecode::ClassFile before = *original;
    bytecode::ClassFile after = *original;
    try {
      rename_members(after, renames, classes);
      rename_classes(after, renames);
      if (const std::string bytes = bytecode::write_class(after); bytes != bytecode::write_class(before))
        write_file(folder / (renames.class_name(original->name) + ".class"), bytes);
    } catch (const bytecode::TooLarge&) {
      continue;  // it runs as it is, and is named if it fails
    }
  }
}

}  // namespace joulegate::compare
