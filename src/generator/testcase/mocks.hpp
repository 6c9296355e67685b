// What a test may stub and verify on a mock, going by what the code under test asks of it.
#pragma once

#include "generator/testcase/usage.hpp"

namespace joulegate::generator {

struct Stubs {
  std::vector<const Operation*> returning;  // the likelier ones more than once
  std::vector<const Operation*> throwing;   // what the code under test catches
  const Operation* twice = nullptr;         // with another answer from the second call on
};

class Mocks {
 public:
  // `usage` is that of the whole class under test.
  Mocks(Operations& operations, const Usage& usage) : operations_(operations), usage_(usage) {}

  // False if the code calls a final method, which only some versions of Mockito can stub.
  bool can_mock(const Type* type);
  // `method` is a name and the parameters of a descriptor, as in "save(Ljava/lang/Object;)".
  const Stubs& stubs(const Type* mock, const std::string& method);
  // The Calls of each command of the type that `usage` calls.
  const std::vector<const Operation*>& commands(const Type* mock, const Usage& usage);

 private:
  bool is_on(const Type* mock, const CallSite& site) const;
  std::optional<DeclaredMember> method_named(const Type* mock, std::string_view name,
                                             std::string_view descriptor);
  void add_returning(const Type* mock, DeclaredMember method, Stubs& stubs);
  void add_throwing(const Operation& method, Stubs& stubs);

  Operations& operations_;
  const Usage& usage_;
  std::map<std::pair<const Type*, std::string>, Stubs> stubs_;
  std::map<std::pair<const Type*, const Usage*>, std::vector<const Operation*>> commands_;
};

}  // namespace joulegate::generator
