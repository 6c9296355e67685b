#include "generator/junit/missing_methods.hpp"

#include <algorithm>

#include "generator/junit/checksum.hpp"
#include "generator/junit/set_up_reader.hpp"
#include "generator/junit/suite_file.hpp"
#include "generator/junit/test_reader.hpp"

namespace joulegate::generator {

bool calls_missing_method(const std::string& suite, const std::string& class_name,
                          bytecode::ClassPath& classes) try {
  const std::string subject = bytecode::slashed(class_name);
  const SuiteFile file = read_suite(suite);
  const std::vector<std::string> imports = file.imports();
  Types types(classes);
  Operations operations(types, std::string(bytecode::package_of(subject)), {}, {.has_mockito = true});
  if (std::optional<Fixture> fixture = read_set_up(file, operations)) {
    operations.use_set_up(std::move(fixture->set_up), std::move(fixture->fields));
  } else if (std::ranges::any_of(file.members, &SuiteMember::is_fixture)) {
    return true;
  }
  for (const SuiteMember& member : file.members) {
    if (!member.is_generated) continue;
    const std::optional<javasource::TestSyntax> syntax = javasource::parse_test(plain_form(member.text));
    try {
      if (syntax) read_test(*syntax, operations, imports);
    } catch (const MissingMethod& missing) {
      if (missing.owner->name == subject || missing.owner->name.starts_with(subject + "$")) return true;
    } catch (const Unresolved&) {
      continue;  // the reader knows less than a compiler
    }
  }
  return false;
} catch (const bytecode::FormatError&) {
  return false;
}

}  // namespace joulegate::generator
