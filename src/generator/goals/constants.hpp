// The literals in compiled code, which seed the search.
#pragma once

#include <string>
#include <vector>

#include "bytecode/code.hpp"

namespace joulegate::generator {

struct Constants {
  std::vector<std::int64_t> wholes;
  std::vector<double> reals;
  std::vector<std::u16string> texts;
  std::vector<std::u16string> patterns;  // regular expressions
  std::vector<std::u16string> keys;      // that it looks up in JSON
  std::vector<std::u16string> tags;      // and in XML
  std::vector<std::u16string> attributes;
  std::vector<std::u16string> separators;  // at which it splits text

  void add(const Constants& other);
  void add_code(const bytecode::ClassFile& file, const bytecode::Code& code);
  // Skips methods that are broken.
  void add_class(const bytecode::ClassFile& file);
  void remove_repeats();
};

}  // namespace joulegate::generator
