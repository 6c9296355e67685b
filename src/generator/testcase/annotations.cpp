#include "generator/testcase/annotations.hpp"

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {
namespace {

bool has_annotation(const bytecode::ClassFile& file, const bytecode::Declaration& declaration,
                    std::string_view simple_names) try {
  return std::ranges::any_of(bytecode::annotations(file, declaration), [&](std::string_view name) {
    return has_word(simple_names, name.substr(name.rfind('/') + 1));
  });
} catch (const bytecode::FormatError&) {
  return false;
}

}  // namespace

bool is_component(const bytecode::ClassFile& file) {
  return has_annotation(file, file,
                        " Service Component Repository Controller RestController ControllerAdvice "
                        "RestControllerAdvice Named Singleton ApplicationScoped RequestScoped SessionScoped "
                        "Dependent Stateless Stateful ");
}

bool is_injected(const bytecode::ClassFile& owner, const bytecode::Member& member) {
  return !member.has(bytecode::access::Static) &&
         (member.descriptor.starts_with('(') || !member.has(bytecode::access::Final)) &&
         has_annotation(owner, member,
                        " Inject Autowired Resource Value PersistenceContext ConfigProperty EJB ");
}

bool is_run_after_injection(const bytecode::ClassFile& owner, const bytecode::Member& method) {
  return method.descriptor == "()V" &&
         (method.name == "afterPropertiesSet" || has_annotation(owner, method, " PostConstruct "));
}

bool is_entity(const bytecode::ClassFile& file) {
  return has_annotation(file, file, " Entity Embeddable MappedSuperclass Document ConfigurationProperties ");
}

bool is_marked_as_remote(const bytecode::ClassFile& file) try {
  // MapStruct has a Mapper too.
  return has_annotation(file, file, " Repository FeignClient RegisterRestClient HttpExchange ") ||
         std::ranges::count(bytecode::annotations(file, file), "org/apache/ibatis/annotations/Mapper") > 0;
} catch (const bytecode::FormatError&) {
  return false;
}

bool is_configuration(const bytecode::ClassFile& file) {
  return has_annotation(file, file, " Configuration AutoConfiguration SpringBootApplication ");
}

bool is_marked_as_generated(const bytecode::ClassFile& owner, const bytecode::Member& method) {
  return has_annotation(owner, method, " Generated ");
}

}  // namespace joulegate::generator
