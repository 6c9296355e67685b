// What a value stands for, by the names in the code that it is given to.
#pragma once

#include "generator/testcase/test.hpp"

namespace joulegate::generator {

// "status" for getStatus, isStatus, setStatus and withStatus; else the name itself.
std::string property_of(std::string_view method);

// What the source calls an operation's input; empty if that is unknown.
std::string declared_name(const Operation& operation, int input);
// The same, or else the property that it sets or stubs.
std::string role_of(const Operation& operation, int input);
// Of the first use of the value. The JDK's boxes and containers pass their own role on.
std::string role_of(const Test& test, int position);

// Java's naming rules for ASCII. Other letters stay as they are.
std::string lower_first(std::string word);

}  // namespace joulegate::generator
