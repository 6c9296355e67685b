#include "generator/junit/names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "generator/junit/helpers.hpp"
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

bool is_alphanumeric(char letter) {
  return static_cast<unsigned char>(letter) > 127 || std::isalnum(letter) != 0;
}

std::string plural_of(const std::string& noun, const std::string& container) {
  if (noun.ends_with("ty") || noun.ends_with("ry")) return noun.substr(0, noun.size() - 1) + "ies";
  return noun + (noun.ends_with('s') ? container : "s");
}

}  // namespace

TypeNames::TypeNames(Operations& operations, const std::string& class_under_test,
                     const std::vector<std::string>& imported)
    : operations_(operations) {
  for (const char* name : {"Test", "Before", "BeforeEach", "After", "AfterEach", fake_name})
    owners_[name] = "";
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

void TypeNames::import_static(std::string_view owner, std::string_view member) {
  imports_.insert(fmt::format("static {}.{}", owner, member));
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
      const auto code = static_cast<unsigned char>(letter);
      word += static_cast<char>(starts_word ? std::toupper(code) : is_shouted ? std::tolower(code) : code);
    }
    starts_word = !is_alphanumeric(letter);
  }
  return word;
}

std::string noun_for(const Type* type) {
  if (type->is_array()) {
    return plural_of(noun_for(type->element()), "Array");
  }
  return type->is_primitive() ? std::string(javasource::primitive_name(type->sort()))
                              : lower_first(camel_case(simple_name(type->name)));
}

std::string parameter_name(const Operation& operation, int input) {
  const std::string name = declared_name(operation, input);
  return name.size() < 3 && operation.kind != Operation::Kind::SetField ? "" : name;
}

std::string variable_name(const Test& test, int position, const UniqueNames& taken) {
  const Statement& statement = test[position];
  std::string name = noun_for(statement.type);
  const std::vector<const Type*>& arguments = statement.type->arguments;
  if (statement.type->name.starts_with("java/util/") && arguments.size() == 1 && arguments[0]->is_class() &&
      (name.ends_with("List") || name.ends_with("Set") || name.ends_with("Deque")))
    name = plural_of(noun_for(arguments[0]), "List");
  if (statement.type->name.starts_with("java/util/") && name.ends_with("Map")) name = "map";
  if (name.starts_with("mockHttpServlet"))
    name = lower_first(name.substr(std::string_view("mockHttpServlet").size()));
  const bool is_result = statement.is_call() && statement.operation->kind != Operation::Kind::GetStatic &&
                         !statement.operation->member->name.starts_with('<');
  const bool is_plain =
      statement.type->is_primitive() || bytecode::package_of(statement.type->name) == "java/lang";
  if (is_result && (is_plain || position + 1 == length(test))) {
    const std::string& member = statement.operation->member->name;
    const bool is_getter = member.starts_with("get") && statement.input_count <= 1;
    name = is_getter ? lower_first(camel_case(member.substr(3))) : "result";
  }
  // An argument is named for its role, unless it is called upon itself.
  bool is_receiver = false;
  std::string role;
  for (const Statement& user : test) {
    const auto input = std::ranges::find(user.inputs(), position) - user.inputs().begin();
    if (!user.is_call() || input == user.input_count) continue;
    if (input == 0 && user.operation->has_receiver) {
      is_receiver |= user.operation->uses_member() && !user.operation->owner->name.starts_with("java/") &&
                     !user.operation->member->name.starts_with("set");
    } else if (!user.operation->owner->name.starts_with("java/")) {
      role = lower_first(camel_case(parameter_name(*user.operation, static_cast<int>(input))));
    }
  }
  if (!is_receiver && !role.empty() && !taken.has(role)) name = role;
  // Single letters are kept for the parameters of stand-ins.
  if (name.size() < 2 || std::isdigit(static_cast<unsigned char>(name[0])) != 0) return "value";
  return reserved_words.find(" " + name + " ") == std::string_view::npos ? name : name + "Value";
}

std::vector<std::string> field_names(const Test& set_up, const std::vector<bool>& is_field, UniqueNames taken,
                                     std::vector<NamedField> earlier) {
  std::vector<std::string> names(set_up.size());
  const auto wanted_name = [&](int position, const UniqueNames& others) {
    return set_up[position].is(Operation::Kind::StaticMethod) ? noun_for(set_up[position].type)
                                                              : variable_name(set_up, position, others);
  };
  for (const bool needs_same_name : {true, false}) {
    for (int i = 0; i < length(set_up); ++i) {
      const auto same = std::ranges::find_if(earlier, [&](const NamedField& field) {
        return field.type->erased == set_up[i].type->erased &&
               (!needs_same_name || field.name == wanted_name(i, {}));
      });
      if (!is_field[i] || !names[i].empty() || same == earlier.end()) continue;
      taken.take(names[i] = same->name);
      earlier.erase(same);
    }
  }
  for (int i = 0; i < length(set_up); ++i) {
    if (is_field[i] && names[i].empty()) names[i] = taken.take(wanted_name(i, taken), "");
  }
  return names;
}

}  // namespace joulegate::generator
