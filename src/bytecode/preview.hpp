// Classes that use preview features load only with --enable-preview.
#pragma once

#include <vector>

#include "support/files.hpp"

namespace joulegate::bytecode {

// It looks only into the folders, as nobody publishes such a jar.
bool has_preview_classes(const std::vector<fs::path>& class_path);

}  // namespace joulegate::bytecode
