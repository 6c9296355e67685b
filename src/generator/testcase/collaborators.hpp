// Tells the objects that a class works with from the data that it works on, and how it is given them.
#pragma once

#include "generator/testcase/operations.hpp"

namespace joulegate::generator {

// A team would mock it: an interface with behaviour behind it, a component, or a class named like one.
bool is_collaborator(bytecode::ClassPath& classes, const Type* type);

// A repository or a remote client: each of its calls leaves the process.
bool is_remote(bytecode::ClassPath& classes, const std::string& class_name);

// Whether calling the method of a collaborator is an effect that a test should verify. Queries, logging and
// metrics are not.
bool is_command(const Operation& method);

// How an application would put the class together.
struct Wiring {
  const Operation* constructor = nullptr;
  std::vector<const Operation*> injections;    // fields and setters
  std::vector<const Operation*> initializers;  // to be called after those
};

// Without a constructor unless the class is a component, or holds nothing but what its only constructor gets,
// a collaborator among it.
Wiring wiring_of(Operations& operations, const bytecode::ClassFile& file);

// A singleton whose state a test can put back.
struct Singleton {
  const Operation* getter = nullptr;  // null for any other class
  const Operation* reset = nullptr;
};

Singleton singleton_of(Operations& operations, const bytecode::ClassFile& file);

}  // namespace joulegate::generator
