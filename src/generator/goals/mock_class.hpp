// The class of a mock during the search. Each of its methods only asks Mock.java.
#pragma once

#include "bytecode/class_path.hpp"

namespace joulegate::generator {

// The static method that gets each call, with the parameters of Mock.java's answer().
struct Answerer {
  std::string owner = "joulegate/probe/Mock";
  std::string method = "answer";
};

// The bytes of the class `name`, which extends or implements `mocked`. It has no constructor.
std::string mock_class(bytecode::ClassPath& classes, const bytecode::ClassFile& mocked,
                       const std::string& name, const Answerer& answerer = {});

}  // namespace joulegate::generator
