// What the annotations of frameworks and of Lombok say about a class. A broken annotation says nothing.
#pragma once

#include "bytecode/class_file.hpp"

namespace joulegate::generator {

// A container makes its objects.
bool is_component(const bytecode::ClassFile& file);
// A container fills the field, or calls the constructor or setter. A test sets such a field even if it is
// private.
bool is_injected(const bytecode::ClassFile& owner, const bytecode::Member& member);
// A container calls the method once all is injected.
bool is_run_after_injection(const bytecode::ClassFile& owner, const bytecode::Member& method);
// A database row or a group of settings.
bool is_entity(const bytecode::ClassFile& file);
// A framework turns its calls into queries or requests.
bool is_marked_as_remote(const bytecode::ClassFile& file);
bool is_configuration(const bytecode::ClassFile& file);
bool is_marked_as_generated(const bytecode::ClassFile& owner, const bytecode::Member& method);

}  // namespace joulegate::generator
