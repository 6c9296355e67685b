// Puts counters into a class: each path through a method adds its length to a field of
// JoulegateCounters.java.
#pragma once

#include <string>
#include <vector>

#include "bytecode/class_file.hpp"

namespace joulegate::work {

inline constexpr std::string_view counters_class = "java/lang/JoulegateCounters";

enum class Origin { Library, Main, Test };

// The class gains no member, so reflection and serialisation see it as it was. Each method of the project
// also notes that it ran, under its index in `methods`, to which its name is added. A method that would grow
// too large is not counted. Throws FormatError and TooLarge.
std::string with_counters(bytecode::ClassFile file, Origin origin, std::vector<std::string>& methods);

}  // namespace joulegate::work
