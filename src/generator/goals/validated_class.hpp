// The few changes that a class gets before validation runs it.
#pragma once

#include <optional>

#include "bytecode/class_path.hpp"

namespace joulegate::generator {

// With silent logging, and if asked as on another platform. Nothing if it needs no change. Throws FormatError
// and TooLarge.
std::optional<std::string> validated_class(bytecode::ClassPath& classes, std::string_view class_bytes,
                                           bool is_other_platform);

}  // namespace joulegate::generator
