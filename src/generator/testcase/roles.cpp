#include "generator/testcase/roles.hpp"

#include <algorithm>

#include "bytecode/code.hpp"
#include "bytecode/descriptor.hpp"

namespace joulegate::generator {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

bool is_used_as_folder(const Test& test, int file) {
  const auto converts_it = [&](const Statement& other) {
    return other.is(Operation::Kind::Method) && other.inputs()[0] == file &&
           other.operation->member->name == "toPath";
  };
  const auto path = std::ranges::find_if(test, converts_it);
  const std::string role = role_of(test, path != test.end() ? static_cast<int>(path - test.begin()) : file);
  return std::ranges::any_of(std::array{"dir", "Dir", "folder", "Folder"},
                             [&](const char* word) { return role.find(word) != std::string::npos; });
}

// By its first use after the statement `start`.
std::string role_after(const Test& test, int position, int start) {
  for (int i = start + 1; i < length(test); ++i) {
    const Statement& user = test[i];
    const auto input = static_cast<int>(std::ranges::find(user.inputs(), position) - user.inputs().begin());
    if (input == user.input_count) continue;
    if (!user.is_call()) return role_after(test, i, i);
    const Operation& operation = *user.operation;
    if (input == 0 && operation.has_receiver) continue;
    if (operation.makes_file()) return is_used_as_folder(test, i) ? "folder" : "fileName";
    if (!operation.uses_member() || !operation.owner->name.starts_with("java/"))
      return role_of(operation, input);
    if (operation.member->name == "put") return input == 1 ? "key" : "value";
    // Only onwards from here, as containers may hold each other.
    return role_after(test, operation.has_receiver ? user.inputs()[0] : i, i);
  }
  return {};
}

}  // namespace

std::string lower_first(std::string word) {
  // "URLParser" becomes "urlParser".
  for (std::size_t i = 0; i < word.size() && is_capital(word[i]); ++i) {
    if (i > 0 && i + 1 < word.size() && std::islower(static_cast<unsigned char>(word[i + 1])) != 0) break;
    word[i] = static_cast<char>(std::tolower(word[i]));
  }
  return word;
}

std::string property_of(std::string_view method) {
  for (const std::string_view verb : {"get", "is", "set", "with"}) {
    if (method.size() > verb.size() && method.starts_with(verb) && is_capital(method[verb.size()]))
      return lower_first(std::string(method.substr(verb.size())));
  }
  return std::string(method);
}

std::string declared_name(const Operation& operation, int input) try {
  if (operation.kind == Operation::Kind::SetField) return operation.member->name;
  const auto code = operation.uses_member() && operation.member->descriptor.starts_with('(')
                        ? bytecode::read_code(*operation.owner, *operation.member)
                        : std::nullopt;
  if (!code) return {};
  int slot = operation.kind == Operation::Kind::Constructor ? 1 : 0;
  for (int i = 0; i < input; ++i) slot += bytecode::slot_count(operation.declared[i]->signature);
  const auto found = code->parameter_names.find(slot);
  return found == code->parameter_names.end() ? "" : found->second;
} catch (const bytecode::FormatError&) {
  return {};
}

std::string role_of(const Operation& operation, int input) {
  const std::string& member = operation.member->name;
  const bool is_setter =
      operation.kind == Operation::Kind::Method && operation.inputs.size() == 2 && member.starts_with("set");
  if (is_setter || operation.kind == Operation::Kind::Stub) return property_of(member);
  return declared_name(operation, input);
}

std::string role_of(const Test& test, int position) { return role_after(test, position, position); }

}  // namespace joulegate::generator
