// Which instructions change global state for good. A test that reached one would change what others see.
#pragma once

#include "bytecode/class_path.hpp"
#include "bytecode/code.hpp"

namespace joulegate::generator {

// True for a setter's store into a static field, and for a registry's access to its static collection.
// Caches and lazily made singletons do not count: they give the same answers afterwards.
bool changes_static_state(const bytecode::ClassFile& file, const bytecode::Member& method,
                          const bytecode::Code& code, int instruction);

// Whether the instruction reads a static field to see if it is null, in a method that also fills it.
bool looks_at_lazy_field(const bytecode::Code& code, int instruction);

// Whether an instance method is there to change its object: a setter or a command, and not a query that fills
// a cache.
bool changes_receiver(bytecode::ClassPath& classes, const bytecode::ClassFile& owner,
                      const bytecode::Member& method);

// As the `getInstance` of a singleton does.
bool returns_static_field(const bytecode::ClassFile& owner, const bytecode::Member& method);

}  // namespace joulegate::generator
