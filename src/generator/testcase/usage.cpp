#include "generator/testcase/usage.hpp"

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "bytecode/code.hpp"
#include "generator/testcase/annotations.hpp"
#include "generator/testcase/boilerplate.hpp"
#include "generator/testcase/libraries.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

constexpr int deepest_helper = 2;
constexpr std::size_t most_followed_methods = 400;
constexpr std::size_t most_site_hints = 4;

class UsageWalk {
 public:
  UsageWalk(bytecode::ClassPath& classes, const std::vector<DeclaredMember>& roots) : classes_(classes) {
    if (!roots.empty()) subject_ = roots[0].owner->name.substr(0, roots[0].owner->name.find('$'));
    for (const DeclaredMember& root : roots) enqueue(root, 0);
  }

  Usage run() {
    for (std::size_t i = 0; i < queue_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      const auto [method, depth] = queue_[i];
      try {
        if (const auto code = bytecode::read_code(*method.owner, *method.member))
          visit(*method.owner, *code, depth);
      } catch (const bytecode::FormatError&) {
        continue;
      }
    }
    return std::move(usage_);
  }

 private:
  void enqueue(DeclaredMember method, int depth) {
    if (seen_.insert(method.member).second) queue_.emplace_back(method, depth);
  }

  static std::string class_named_at(const bytecode::ClassFile& file, const bytecode::Instruction& it) {
    using bytecode::Op;
    const bool names_class = it.op == Op::Checkcast || it.op == Op::Instanceof ||
                             (it.op == Op::Ldc && file.pool.at(it.operand).tag == bytecode::Tag::Class);
    return names_class ? file.pool.class_name(it.operand) : "";
  }

  static std::vector<std::string> hints_at(const bytecode::ClassFile& file, const bytecode::Code& code,
                                           std::size_t call) {
    std::vector<std::string> hints;
    const std::size_t count = code.instructions.size();
    for (std::size_t step = 1; step < count && hints.size() < most_site_hints; ++step) {
      std::string name = class_named_at(file, code.instructions[(call + step) % count]);
      if (!name.empty() && std::ranges::count(hints, name) == 0) hints.push_back(std::move(name));
    }
    return hints;
  }

  void visit(const bytecode::ClassFile& file, const bytecode::Code& code, int depth) {
    using bytecode::Op;
    for (const bytecode::Handler& handler : code.handlers) {
      if (handler.catch_type == 0 || depth > 0) continue;
      const std::string& name = file.pool.class_name(handler.catch_type);
      if (std::ranges::count(usage_.caught, name) == 0) usage_.caught.push_back(name);
    }
    for (std::size_t i = 0; i < code.instructions.size(); ++i) {
      const bytecode::Instruction& it = code.instructions[i];
      if ((it.is_between(Op::Getfield, Op::Putfield) && depth == 0) || it.op == Op::Getstatic)
        usage_.names.insert(file.pool.member(it.operand).name);
      if (it.op == Op::Getstatic && depth == 0 &&
          code.instructions[(i + 1) % code.instructions.size()].is_between(Op::IfAcmpeq, Op::IfAcmpne))
        usage_.compared.push_back(file.pool.member(it.operand));
      std::vector<bytecode::MemberRef> callees;
      if (it.is_call()) callees = {file.pool.member(it.operand)};
      if (it.op == Op::Invokedynamic) callees = bytecode::referenced_methods(file, it);
      for (const bytecode::MemberRef& callee : callees) {
        const bool gives_object = callee.descriptor.ends_with(';') && !is_immutable_in_jdk(callee.owner);
        usage_.names.insert(callee.name);
        usage_.calls.push_back({callee, gives_object ? hints_at(file, code, i) : std::vector<std::string>{}});
        follow(callee, it.op == Op::Invokestatic, depth);
      }
    }
  }

  void follow(const bytecode::MemberRef& callee, bool is_static, int depth) {
    if (is_jdk_name(callee.owner) || is_logging(callee.owner) || queue_.size() >= most_followed_methods)
      return;
    const bytecode::ClassFile* owner = classes_.declaring_class(callee);
    if (owner == nullptr || classes_.is_in_jdk(owner->name)) return;
    const DeclaredMember method{owner, owner->method(callee.name, callee.descriptor)};
    if (owner->name.starts_with(subject_ + "$") || classes_.inherits(subject_, owner->name))
      return enqueue(method, depth);
    // Another component will be a mock, and what Lombok writes reads every field.
    const bool is_helper = is_static || (!is_component(*owner) && !is_generated_code(*owner, *method.member));
    if (is_helper && depth < deepest_helper) enqueue(method, depth + 1);
  }

  bytecode::ClassPath& classes_;
  std::string subject_;
  std::set<const bytecode::Member*> seen_;
  std::vector<std::pair<DeclaredMember, int>> queue_;
  Usage usage_;
};

}  // namespace

bool Usage::calls_into(std::string_view owner, std::string_view method, std::string_view parameters) const {
  return std::ranges::any_of(calls, [&](const CallSite& site) {
    return site.callee.owner.starts_with(owner) && site.callee.name == method &&
           site.callee.descriptor.starts_with(parameters);
  });
}

bool Usage::names_constant(std::string_view constant) const {
  const std::string letters = replace_all(constant, "_", "");
  return names.contains(constant) || std::ranges::any_of(caught, [&](std::string_view exception) {
           return std::ranges::equal(exception.substr(exception.find_last_of("/$") + 1), letters, {},
                                     [](unsigned char letter) { return std::toupper(letter); });
         });
}

bool Usage::reads_property(std::string_view property) const {
  std::string capital(property);
  if (!capital.empty()) capital[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(capital[0])));
  return names.contains(property) || names.contains("get" + capital) || names.contains("is" + capital);
}

Usage usage_of(bytecode::ClassPath& classes, const std::vector<DeclaredMember>& roots) {
  return UsageWalk(classes, roots).run();
}

}  // namespace joulegate::generator
