#include "generator/junit/names.hpp"

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "bytecode/code.hpp"
#include "bytecode/descriptor.hpp"
#include "javasource/literals.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

// The last few would hide a package in a qualified name.
constexpr std::string_view reserved_words =
    " abstract assert boolean break byte case catch char class const continue default do double else enum "
    "extends "
    "false final finally float for goto if implements import instanceof int interface long native new null "
    "package "
    "private protected public return short static strictfp super switch synchronized this throw throws "
    "transient "
    "true try void volatile while record var yield thrown tempDir java javax org com net io ";

bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_alphanumeric(char letter) { return letter > 0 && std::isalnum(letter) != 0; }

}  // namespace

TypeNames::TypeNames(Operations& operations, const std::string& class_under_test,
                     const std::vector<std::string>& imported)
    : operations_(operations) {
  owners_["Test"] = "org/junit/Test";
  for (const std::string& name : imported)
    owners_.try_emplace(name.substr(name.rfind('.') + 1), bytecode::slashed(name));
  of_class(class_under_test);
  // The field for the temporary folder uses these.
  for (const char* name :
       {"java/io/File", "org/junit/jupiter/api/io/TempDir", "org/junit/rules/TemporaryFolder"})
    owners_.try_emplace(simple_name(name), name);
}

std::string TypeNames::of_class(const std::string& name) {
  bytecode::ClassPath& classes = operations_.types().classes();
  const bytecode::ClassFile* file = classes.try_find(name);
  if (const auto nesting = file != nullptr ? bytecode::nesting_of(*file) : std::nullopt) {
    return of_class(nesting->outer) + "." + javasource::ascii_name(nesting->simple_name);
  }
  const std::string simple = name.substr(name.rfind('/') + 1);
  std::string qualified = javasource::ascii_name(bytecode::dotted(name));
  const std::string& own_package = operations_.package();
  const std::string_view package = bytecode::package_of(name);
  const bool is_deprecated = file != nullptr && file->attribute("Deprecated") != nullptr;
  if (qualifies_deprecated_ && is_deprecated && package != own_package) return qualified;
  if (owners_.try_emplace(simple, name).first->second != name) return qualified;
  const bool is_hidden =
      classes.try_find(own_package.empty() ? simple : own_package + "/" + simple) != nullptr;
  if (package != own_package && (package != "java/lang" || is_hidden)) imports_.insert(qualified);
  return javasource::ascii_name(simple);
}

TypeSyntax TypeNames::of(const Type* type) {
  if (type->is_primitive()) return {std::string(javasource::primitive_name(type->sort()))};
  if (type->is_array()) {
    TypeSyntax array = of(type->element());
    ++array.dimensions;
    return array;
  }
  TypeSyntax syntax;
  for (const Type* argument : type->arguments) syntax.arguments.push_back(of(argument));
  if (type->kind != Type::Kind::Wildcard) {
    syntax.name = of_class(type->name);
  } else {
    syntax.name = type->arguments.empty() ? "?" : type->name == "+" ? "? extends" : "? super";
  }
  return syntax;
}

std::string UniqueNames::take(const std::string& wanted, std::string_view before_number) {
  const bool ends_in_digit = std::isdigit(static_cast<unsigned char>(wanted.back())) != 0;
  std::string name = wanted;
  for (int number = 2; !taken_.insert(name).second; ++number) {
    name = wanted + std::string(ends_in_digit ? "Case" : before_number) + std::to_string(number);
  }
  return name;
}

std::string simple_name(std::string_view class_name) {
  return std::string(class_name.substr(class_name.find_last_of("/$") + 1));
}

std::string camel_case(std::string_view text) {
  const bool is_shouted =
      std::ranges::none_of(text, [](char letter) { return letter >= 'a' && letter <= 'z'; });
  std::string word;
  bool starts_word = true;
  for (const char letter : text) {
    if (is_alphanumeric(letter)) {
      word += static_cast<char>(starts_word  ? std::toupper(letter)
                                : is_shouted ? std::tolower(letter)
                                             : letter);
    }
    starts_word = !is_alphanumeric(letter);
  }
  return word;
}

std::string lower_first(std::string word) {
  // "URLParser" becomes "urlParser".
  for (std::size_t i = 0; i < word.size() && is_upper(word[i]); ++i) {
    if (i > 0 && i + 1 < word.size() && std::islower(static_cast<unsigned char>(word[i + 1])) != 0) break;
    word[i] = static_cast<char>(std::tolower(word[i]));
  }
  return word;
}

std::string noun_for(const Type* type) {
  if (type->is_array()) {
    const std::string element = noun_for(type->element());
    return element + (element.ends_with('s') ? "Array" : "s");
  }
  return type->is_primitive() ? std::string(javasource::primitive_name(type->sort()))
                              : lower_first(camel_case(simple_name(type->name)));
}

std::string parameter_name(const Operation& operation, int input) try {
  if (operation.kind == Operation::Kind::SetField) return operation.member->name;
  const auto code = operation.member->descriptor.starts_with('(')
                        ? bytecode::read_code(*operation.owner, *operation.member)
                        : std::nullopt;
  if (!code || operation.kind == Operation::Kind::StandIn) return {};
  int slot = operation.kind == Operation::Kind::Constructor ? 1 : 0;
  for (int i = 0; i < input; ++i) slot += bytecode::slot_count(operation.declared[i]->signature);
  const auto found = code->parameter_names.find(slot);
  return found == code->parameter_names.end() || found->second.size() < 3 ? "" : found->second;
} catch (const bytecode::FormatError&) {
  return {};
}

std::string variable_name(const Test& test, int position, const UniqueNames& taken) {
  const Statement& statement = test[position];
  std::string name = noun_for(statement.type);
  const bool is_result = statement.is_call() && statement.operation->kind != Operation::Kind::GetStatic &&
                         !statement.operation->member->name.starts_with('<');
  const bool is_plain = statement.type->is_primitive() || statement.type->name.starts_with("java/lang/");
  if (is_result && (is_plain || position + 1 == length(test))) {
    const std::string& member = statement.operation->member->name;
    name = member.starts_with("get") ? lower_first(camel_case(member.substr(3))) : "result";
  }
  // An argument is named for its role, unless it is called upon itself.
  bool is_receiver = false;
  std::string role;
  for (const Statement& user : test) {
    const auto input = std::ranges::find(user.inputs(), position) - user.inputs().begin();
    if (!user.is_call() || input == user.input_count) continue;
    if (input == 0 && user.operation->has_receiver) {
      is_receiver |= !user.operation->owner->name.starts_with("java/");
    } else if (!user.operation->owner->name.starts_with("java/")) {
      role = lower_first(camel_case(parameter_name(*user.operation, static_cast<int>(input))));
    }
  }
  if (!is_receiver && !role.empty() && !taken.has(role)) name = role;
  // Single letters are kept for the parameters of stand-ins.
  if (name.size() < 2 || std::isdigit(static_cast<unsigned char>(name[0])) != 0) return "value";
  return reserved_words.find(" " + name + " ") == std::string_view::npos ? name : name + "Value";
}

}  // namespace joulegate::generator
