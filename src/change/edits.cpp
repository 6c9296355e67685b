#include "change/edits.hpp"

#include <algorithm>

#include "bytecode/class_source.hpp"
#include "change/family_diff.hpp"
#include "change/hasher.hpp"

namespace joulegate::change {
namespace {

const bytecode::Member* method_in(const Family& family, const MethodChange& change) {
  const bytecode::ClassFile* file = family.find(bytecode::slashed(change.class_name));
  return file == nullptr ? nullptr : file->method(change.name, change.descriptor);
}

std::uint64_t hash_without_code(const Family& family, const MethodChange& change) {
  bytecode::Member method = *method_in(family, change);
  std::erase_if(method.attributes, [](const bytecode::Attribute& each) { return each.name == "Code"; });
  Hasher hasher(family);
  hasher.add_method(*family.find(bytecode::slashed(change.class_name)), method);
  return hasher.finish();
}

// The change of an anonymous class is told under the method that makes it, but it runs under its own name.
void add_numbered_classes(const Family& family, std::set<std::string>& methods) {
  for (const auto& [name, file] : family.classes) {
    if (!is_numbered(family, file) || file.has(bytecode::access::Synthetic)) continue;
    for (const bytecode::Member& method : file.methods)
      methods.insert(method_name(bytecode::dotted(name), method.name));
  }
}

void add_family(const std::string& name, const Family& base, const Family& head, Edits& edits) {
  if (base.bytes_hash == head.bytes_hash) return;
  edits.classes.insert(name);
  const std::optional<std::vector<MethodChange>> changes = diff_families(base, head);
  if (!changes) return;
  if (declarations_differ(base, head)) edits.redeclared.insert(name);
  std::set<std::string> methods;
  for (const MethodChange& change : *changes) {
    methods.insert(method_name(change.class_name, change.name));
    if (change.kind == ChangeKind::Changed) {
      if (hash_without_code(base, change) != hash_without_code(head, change)) edits.redeclared.insert(name);
      continue;
    }
    const bytecode::Member& method = *method_in(change.kind == ChangeKind::Added ? head : base, change);
    if (!method.has(bytecode::access::Private) || method.attribute("RuntimeVisibleAnnotations") != nullptr)
      edits.reshaped.insert(name);
  }
  if (edits.redeclared.contains(name)) edits.reshaped.insert(name);
  if (numbered_classes_differ(base, head)) {
    for (const Family* family : {&base, &head}) add_numbered_classes(*family, methods);
  }
  if (const CostlyUses uses = uses_brought_in(base, head); uses.any()) {
    for (const std::string& method : methods) edits.new_uses[method] = uses;
  }
  edits.methods.merge(methods);
}

// From descriptors and signatures, class constants, and texts such as those for Class.forName.
void add_names_in(const std::string& text, std::set<std::string>& names) {
  const auto add = [&](std::string_view name) { names.insert(outermost_class(bytecode::dotted(name))); };
  add(text);
  for (std::size_t start = 0, end = 0; (start = text.find('L', end)) != std::string::npos;) {
    end = text.find_first_of(";<", start);
    if (end != std::string::npos) add(std::string_view(text).substr(start + 1, end - start - 1));
  }
}

}  // namespace

void Edits::add(const Edits& more) {
  for (const auto kind : {&Edits::classes, &Edits::methods, &Edits::redeclared, &Edits::reshaped})
    (this->*kind).insert((more.*kind).begin(), (more.*kind).end());
  new_uses.insert(more.new_uses.begin(), more.new_uses.end());
  resources.insert(more.resources.begin(), more.resources.end());
  adds_or_removes_resources |= more.adds_or_removes_resources;
}

Edits edits_between(const BuiltFolder& base, const BuiltFolder& head) {
  BuildOutput before = read_output(base.folder, base.build_root);
  BuildOutput after = read_output(head.folder, head.build_root);
  Edits edits;
  for (const auto& [name, family] : before.families) after.families.try_emplace(name);
  for (const auto& [name, family] : after.families)
    add_family(outermost_class(bytecode::dotted(name)), before.families[name], family, edits);
  std::vector<std::pair<fs::path, std::uint64_t>> differing;
  std::ranges::set_symmetric_difference(before.resources, after.resources, std::back_inserter(differing));
  for (const auto& [path, hash] : differing) {
    edits.resources.insert((head.folder / path).lexically_relative(head.build_root));
    edits.adds_or_removes_resources |= before.resources.contains(path) != after.resources.contains(path);
  }
  return edits;
}

std::set<std::string> with_users(std::set<std::string> classes, const std::vector<fs::path>& folders) {
  if (classes.empty()) return classes;
  std::map<std::string, std::set<std::string>> named;  // by the class that names them
  for (const fs::path& folder : folders) {
    const auto source = bytecode::open_classes(folder);
    for (const std::string& name : source->names()) try {
        const bytecode::ClassFile file = bytecode::read_class(source->read(name).value_or(""));
        std::set<std::string>& names = named[outermost_class(bytecode::dotted(name))];
        for (std::size_t index = 1; index < file.pool.size(); ++index)
          add_names_in(file.pool.at(index).text, names);
      } catch (const bytecode::FormatError&) {
        continue;  // no JVM loads it either
      }
  }
  std::map<std::string_view, std::vector<std::string>> users;
  for (const auto& [user, names] : named) {
    for (const std::string& name : names) {
      if (named.contains(name)) users[name].push_back(user);
    }
  }
  for (std::vector<std::string> pending(classes.begin(), classes.end()); !pending.empty();) {
    const auto next = users.extract(pending.back());
    pending.pop_back();
    for (const std::string& user : next ? next.mapped() : std::vector<std::string>{}) {
      if (classes.insert(user).second) pending.push_back(user);
    }
  }
  return classes;
}

}  // namespace joulegate::change
