#include "change/family_diff.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytecode/descriptor.hpp"
#include "change/hasher.hpp"
#include "support/text.hpp"

namespace joulegate::change {
namespace {

using namespace bytecode;

struct MethodDigest {
  const ClassFile* file;
  const Member* method;
  std::uint64_t hash;
};

struct Digest {
  std::uint64_t rest = 0;                         // all that is no method of the source; a sum, so unordered
  std::map<std::uint64_t, MethodDigest> methods;  // by a hash of class, name and descriptor
};

std::uint64_t key_of(const Family& family, const ClassFile& file, const Member& method) {
  Hasher hasher(family);
  hasher.add_class_name(file.name);
  hasher.add(method.name);
  hasher.add_types(method.descriptor);
  return hasher.finish();
}

Digest digest_of(const Family& family) {
  Digest digest;
  std::vector<const ClassFile*> unused;
  for (const auto& [name, file] : family.classes) {
    if (is_numbered(family, file) && !file.has(access::Synthetic)) unused.push_back(&file);
  }
  const auto finish = [&](Hasher& hasher) {
    const std::uint64_t hash = hasher.finish();
    std::erase_if(unused, [&](const ClassFile* file) { return hasher.has_met(*file); });
    return hash;
  };
  for (const auto& [name, file] : family.classes) {
    if (is_numbered(family, file)) continue;
    Hasher declarations(family);
    declarations.add_class_name(name);
    declarations.add_class(file);
    digest.rest += finish(declarations);
    for (const Member& method : file.methods) {
      // The second only lists the numbered names of lambdas.
      if (is_numbered(method) || method.name == "$deserializeLambda$") continue;
      Hasher body(family);
      body.add_method(file, method);
      if (method.has(access::Synthetic)) {
        body.add(method.name);
        digest.rest += finish(body);
      } else {
        digest.methods.emplace(key_of(family, file, method), MethodDigest{&file, &method, finish(body)});
      }
    }
  }
  // Only reflection, or code that another compiler inlined, can reach these.
  for (const ClassFile* file : unused) {
    Hasher hasher(family);
    hasher.add_class_name(file->name);
    digest.rest += hasher.finish();
  }
  return digest;
}

std::string innermost_name(std::string_view class_name) {
  return std::string(class_name.substr(class_name.find_last_of("/$") + 1));
}

std::string type_text(std::string_view type) {
  if (type.starts_with('[')) return type_text(type.substr(1)) + "[]";
  if (type.starts_with('L')) return innermost_name(type.substr(1, type.size() - 2));
  const std::map<std::string_view, std::string> primitives = {{"Z", "boolean"}, {"B", "byte"},  {"C", "char"},
                                                              {"S", "short"},   {"I", "int"},   {"J", "long"},
                                                              {"F", "float"},   {"D", "double"}};
  return primitives.contains(type) ? primitives.at(type) : std::string(type);
}

std::string signature(const Family& family, const ClassFile& file, const Member& method) {
  const std::string nested =
      file.name == family.name ? "" : replace_all(file.name.substr(family.name.size() + 1), "$", ".") + ".";
  if (method.name == "<clinit>") return nested + "static {}";
  std::vector<std::string> parameters;
  for (const std::string_view type : parse_descriptor(method.descriptor).parameters)
    parameters.push_back(type_text(type));
  const std::string class_name =
      nested.empty() ? fs::path(file.name).filename().string() : innermost_name(file.name);
  return nested + (method.name == "<init>" ? class_name : method.name) + "(" + join(parameters, ", ") + ")";
}

MethodChange describe(ChangeKind kind, const Family& family, const MethodDigest& digest) {
  return {kind, dotted(digest.file->name), digest.method->name, digest.method->descriptor,
          signature(family, *digest.file, *digest.method)};
}

}  // namespace

std::string fingerprint(const Family& family) {
  const Digest digest = digest_of(family);
  std::uint64_t code = digest.rest;
  std::uint64_t names = 0;
  for (const auto& [key, method] : digest.methods) {
    code += method.hash;
    names += stable_hash(fmt::format("{} {}", key, method.hash));
  }
  return fmt::format("{:0{}x}{:08x}", code, code_digits, names >> 32U);
}

std::optional<std::vector<MethodChange>> diff_families(const Family& base, const Family& head) {
  if (base.bytes_hash == head.bytes_hash) return std::nullopt;
  const Digest before = digest_of(base);
  const Digest after = digest_of(head);
  std::vector<MethodChange> changes;
  for (const auto& [key, method] : after.methods) {
    const auto old = before.methods.find(key);
    if (old == before.methods.end()) {
      changes.push_back(describe(ChangeKind::Added, head, method));
    } else if (old->second.hash != method.hash) {
      changes.push_back(describe(ChangeKind::Changed, head, method));
    }
  }
  for (const auto& [key, method] : before.methods) {
    if (!after.methods.contains(key)) changes.push_back(describe(ChangeKind::Deleted, base, method));
  }
  if (changes.empty() && before.rest == after.rest) return std::nullopt;
  std::ranges::sort(changes, {}, [](const MethodChange& change) {
    return std::tie(change.class_name, change.signature, change.kind);
  });
  return changes;
}

bool declarations_differ(const Family& base, const Family& head) {
  return digest_of(base).rest != digest_of(head).rest;
}

bool numbered_classes_differ(const Family& base, const Family& head) {
  const auto sum_of = [](const Family& family) {
    std::uint64_t sum = 0;
    for (const auto& [name, file] : family.classes) {
      if (!is_numbered(family, file) || file.has(access::Synthetic)) continue;
      Hasher hasher(family);
      hasher.add_class_name(name);
      sum += hasher.finish();
    }
    return sum;
  };
  return sum_of(base) != sum_of(head);
}

}  // namespace joulegate::change
