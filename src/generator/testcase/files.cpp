#include "generator/testcase/files.hpp"

#include <algorithm>

namespace joulegate::generator {
namespace {

constexpr const char* files_class = "java/nio/file/Files";
constexpr std::size_t most_entries = 4;

}  // namespace

bool is_place(const Type* type) { return type->is("java/io/File") || type->is("java/nio/file/Path"); }

const Operation* file_writer(Operations& operations) {
  if (operations.toolkit().has_java(11))
    return operations.call(files_class, "writeString", "(Ljava/nio/file/Path;Ljava/lang/CharSequence;[");
  return operations.toolkit().has_java(8)
             ? operations.call(files_class, "write", "(Ljava/nio/file/Path;Ljava/lang/Iterable;[")
             : nullptr;
}

bool is_file_writer(std::string_view class_name, std::string_view method) {
  return class_name == files_class && (method == "write" || method == "writeString");
}

std::vector<const Operation*> observers_of_place(Operations& operations, const Type* type) {
  if (!operations.toolkit().has_java(8)) return {};
  if (type->is("java/io/File"))
    return {operations.call(type->name, "toPath", "()"), operations.call(type->name, "exists", "()")};
  std::set<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::recursive_directory_iterator(".", ignored)) {
    if (entry.is_regular_file(ignored)) names.insert(entry.path().filename().string());
  }
  std::vector<const Operation*> found{operations.call(files_class, "readAllLines", "(Ljava/nio/file/Path;)"),
                                      operations.call(type->name, "toFile", "()")};
  for (const std::string& name : names) {
    const bool is_ascii =
        std::ranges::all_of(name, [](char letter) { return letter >= ' ' && letter <= '~'; });
    if (is_ascii && names.size() <= most_entries) found.push_back(operations.element(type, name));
  }
  return found;
}

bool reads_lines(const Operation& operation) {
  return operation.owner->name == files_class && operation.member->name == "readAllLines" &&
         operation.inputs.size() == 1;
}

bool looks_at_disk(const Operation& observer) {
  return reads_lines(observer) ||
         (observer.owner->name == "java/io/File" && observer.member->name == "exists");
}

}  // namespace joulegate::generator
