#include "model/project.hpp"

#include <fmt/ranges.h>

#include "support/text.hpp"

namespace joulegate {

std::string how_tests_run(const Module& module, const Project& project) {
  const TestSetup& setup = module.tests;
  const std::string text = fmt::format(
      "{} {} {} {} {} {} {} {} {} {} {}", setup.included_tags, setup.excluded_tags, setup.jvm_arguments,
      setup.system_properties, setup.environment, setup.working_directory.native(), setup.enable_assertions,
      setup.uses_module_path, setup.opens_java_lang, setup.classes_per_jvm, setup.suite_files);
  return project.build_root.empty() ? text : replace_all(text, project.build_root.native(), "");
}

}  // namespace joulegate
