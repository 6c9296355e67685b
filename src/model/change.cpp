#include "model/change.hpp"

namespace joulegate {

std::string method_name(const std::string& class_name, const std::string& method) {
  constexpr std::string_view lambda = "lambda$";
  if (!method.starts_with(lambda)) return class_name + "." + method;
  const std::string holder = method.substr(lambda.size(), method.rfind('$') - lambda.size());
  return class_name + "." + (holder == "new" ? "<init>" : holder == "static" ? "<clinit>" : holder);
}

std::string class_of_method(const std::string& method) { return method.substr(0, method.rfind('.')); }

}  // namespace joulegate
