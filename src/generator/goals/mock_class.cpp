#include "generator/goals/mock_class.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "bytecode/code.hpp"
#include "bytecode/descriptor.hpp"
#include "generator/testcase/types.hpp"
#include "javasource/literals.hpp"

namespace joulegate::generator {
namespace {

bytecode::Code asking_code(const bytecode::Member& method, const Answerer& answerer,
                           bytecode::ConstantPool& pool) {
  using bytecode::Op, bytecode::Tag;
  const auto [parameters, result] = bytecode::parse_descriptor(method.descriptor);
  const std::string key = method.name + method.descriptor.substr(0, method.descriptor.find(')') + 1);
  bytecode::Code code{.max_stack = 9, .max_locals = 1};
  std::vector<bytecode::Instruction>& all = code.instructions;
  all = {{Op::Aload, 0},
         {Op::Ldc, pool.add_string(key)},
         {Op::Ldc, pool.add_string(result)},
         bytecode::push_int(static_cast<int>(parameters.size()), pool),
         {Op::Anewarray, pool.add_class("java/lang/Object")}};
  for (int i = 0; const std::string_view type : parameters) {
    all.insert(all.end(),
               {{Op::Dup}, bytecode::push_int(i++, pool), bytecode::load_local(type, code.max_locals)});
    code.max_locals += bytecode::slot_count(type);
    if (type.size() == 1) {
      const std::string_view wrapper = wrapper_class(type[0]);
      all.push_back(
          {Op::Invokestatic,
           pool.add_member(Tag::Method, {wrapper, "valueOf", fmt::format("({})L{};", type, wrapper)})});
    }
    all.push_back({Op::Aastore});
  }
  all.push_back(
      {Op::Invokestatic, pool.add_member(Tag::Method, {answerer.owner, answerer.method,
                                                       "(Ljava/lang/Object;Ljava/lang/String;Ljava/lang/"
                                                       "String;[Ljava/lang/Object;)Ljava/lang/Object;"})});
  if (result.size() > 1) {
    all.push_back(
        {Op::Checkcast, pool.add_class(result[0] == 'L' ? result.substr(1, result.size() - 2) : result)});
  } else if (result != "V") {
    const std::string_view wrapper = wrapper_class(result[0]);
    all.push_back({Op::Checkcast, pool.add_class(wrapper)});
    all.push_back(
        {Op::Invokevirtual,
         pool.add_member(Tag::Method, {wrapper, fmt::format("{}Value", javasource::primitive_name(result[0])),
                                       fmt::format("(){}", result)})});
  }
  all.push_back(bytecode::return_value(result));
  return code;
}

// Then a call of it arrives at that other method.
bool is_bridge_within(const bytecode::ClassFile& owner, const bytecode::Member& method) {
  return method.has(bytecode::access::Bridge) &&
         std::ranges::any_of(owner.methods, [&](const bytecode::Member& other) {
           return other.name == method.name && !other.has(bytecode::access::Bridge);
         });
}

}  // namespace

std::string mock_class(bytecode::ClassPath& classes, const bytecode::ClassFile& mocked,
                       const std::string& name, const Answerer& answerer) {
  namespace flag = bytecode::access;
  bytecode::ClassFile file;
  file.flags = flag::Public;
  file.name = name;
  file.major_version = bytecode::java_8_version;
  file.super_name = mocked.has(flag::Interface) ? "java/lang/Object" : mocked.name;
  if (mocked.has(flag::Interface)) file.interfaces.push_back(mocked.name);
  std::set<std::pair<std::string_view, std::string_view>> settled;
  for (const bytecode::ClassFile* owner : classes.lineage(mocked.name)) {
    for (const bytecode::Member& method : owner->methods) {
      if (method.has(flag::Static | flag::Private) || method.name == "<init>" || method.name == "finalize")
        continue;
      if (!settled.emplace(method.name, method.descriptor).second) continue;
      if (method.has(flag::Final) || is_bridge_within(*owner, method)) continue;
      file.methods.push_back({{flag::Public,
                               method.name,
                               {bytecode::write_code(asking_code(method, answerer, file.pool), file.pool)}},
                              method.descriptor});
    }
  }
  return bytecode::write_class(file);
}

}  // namespace joulegate::generator
