#include "change/callers.hpp"

#include <deque>
#include <set>

#include "bytecode/attributes.hpp"
#include "bytecode/code.hpp"

namespace joulegate::change {

Callers::Callers(bytecode::ClassPath& classes) : classes_(classes) {
  for (const std::string& name : classes.sources().front()->names()) {
    const bytecode::ClassFile* file = classes.try_find(name);
    for (std::size_t i = 0; file != nullptr && i < file->methods.size(); ++i) try {
        add_method(*file, file->methods[i]);
      } catch (const bytecode::FormatError&) {
        continue;  // no JVM runs it either
      }
  }
}

void Callers::add_method(const bytecode::ClassFile& file, const bytecode::Member& method) {
  const MethodChange caller{ChangeKind::Changed, bytecode::dotted(file.name), method.name, method.descriptor};
  std::set<std::pair<std::string_view, std::string_view>> callees;
  for (const bytecode::Instruction& each :
       bytecode::read_code(file, method).value_or(bytecode::Code{}).instructions) {
    if (each.is_call())
      callees.emplace(file.pool.member(each.operand).name, file.pool.member(each.operand).owner);
    if (each.op != bytecode::Op::Invokedynamic) continue;
    for (const bytecode::MemberRef& callee : bytecode::referenced_methods(file, each))
      callees.emplace(callee.name, callee.owner);
  }
  for (const auto& [name, owner] : callees) by_callee_name_.emplace(name, Call{std::string(owner), caller});
}

std::map<std::string, int> Callers::leading_to(const std::vector<MethodChange>& methods) const {
  constexpr int farthest = 8;
  std::map<std::string, int> distances;
  std::set<std::pair<std::string, std::string>> seen;
  std::deque<std::pair<MethodChange, int>> pending;
  for (const MethodChange& method : methods) pending.emplace_back(method, 0);
  for (; !pending.empty(); pending.pop_front()) {
    const auto& [method, distance] = pending.front();
    if (distance > farthest || !seen.emplace(method.class_name, method.name).second) continue;
    distances.try_emplace(method_name(method.class_name, method.name), distance);
    const std::string owner = bytecode::slashed(method.class_name);
    for (auto [call, end] = by_callee_name_.equal_range(method.name); call != end; ++call) {
      const std::string& named = call->second.callee_class;
      // A call through a type of the JDK could mean nearly anything.
      const bool may_mean_it =
          named == owner || (method.name != "<init>" && !named.starts_with("java/") &&
                             (classes_.inherits(owner, named) || classes_.inherits(named, owner)));
      if (may_mean_it) pending.emplace_back(call->second.caller, distance + 1);
    }
    // Whoever makes an object leads to what the JDK's types call of it.
    if (method.class_name.find('$') != std::string::npos && method.name != "<init>")
      pending.push_back({{ChangeKind::Changed, method.class_name, "<init>"}, distance + 1});
  }
  return distances;
}

std::vector<MethodChange> Callers::calling(const std::function<bool(const std::string&)>& is_wanted) const {
  std::vector<MethodChange> found;
  std::set<std::string> seen;
  for (const auto& [name, call] : by_callee_name_) {
    const MethodChange& caller = call.caller;
    if (is_wanted(call.callee_class) &&
        seen.insert(caller.class_name + caller.name + caller.descriptor).second)
      found.push_back(caller);
  }
  return found;
}

}  // namespace joulegate::change
