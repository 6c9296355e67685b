// What the syntax of a test says of its values and types, without the classes that it names.
#pragma once

#include "generator/executor/observation.hpp"
#include "generator/junit/java_tree.hpp"

namespace joulegate::generator {

const Expression& without_casts(const Expression& expression);
// 'I' for "int"; 0 for a class.
char primitive_sort(std::string_view type_name);
// "Entry" for Map.Entry<K, V>.
std::string written_class(const TypeSyntax& type);
// As noun_for gives it.
std::string written_noun(const TypeSyntax& type);
// Of a literal, a boxed one, an array of numbers or a static field.
std::optional<Value> written_value(const Expression& expression);
// Of a claim that needs no expected value to say what the actual one is.
std::optional<Value> implied_value(Claim claim);

}  // namespace joulegate::generator
