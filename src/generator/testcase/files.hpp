// The calls by which a test fills a file in its temporary folder, and looks at one.
#pragma once

#include "generator/testcase/operations.hpp"

namespace joulegate::generator {

// A File or a Path.
bool is_place(const Type* type);

// Takes a path, a text or its lines, and options, which a written test leaves out. Null before Java 8.
const Operation* file_writer(Operations& operations);
bool is_file_writer(std::string_view class_name, std::string_view method);

// They lead to whether the place exists, to its lines, and to the files that are below the working folder
// now.
std::vector<const Operation*> observers_of_place(Operations& operations, const Type* type);
bool reads_lines(const Operation& operation);
bool looks_at_disk(const Operation& observer);

}  // namespace joulegate::generator
