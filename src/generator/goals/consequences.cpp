#include "generator/goals/consequences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bytecode/attributes.hpp"
#include "generator/testcase/libraries.hpp"

namespace joulegate::generator {
namespace {

namespace access = bytecode::access;
using bytecode::ClassFile;
using bytecode::ClassPath;
using bytecode::Instruction;
using bytecode::Member;
using bytecode::MemberRef;
using bytecode::Op;

constexpr int deepest_field = 3;

// Empty unless the descriptor is that of a class.
std::string class_in(std::string_view descriptor) {
  return std::string(descriptor.starts_with('L') ? descriptor.substr(1, descriptor.size() - 2) : "");
}

bool is_immutable(ClassPath& classes, std::string_view descriptor, int depth = 0) {
  const std::string name = class_in(descriptor);
  if (name.empty()) return !descriptor.starts_with('[');
  if (is_jdk_name(name)) return is_immutable_in_jdk(name);
  const ClassFile* file = depth < deepest_field ? classes.try_find(name) : nullptr;
  if (file == nullptr || (file->has(access::Abstract) && !file->has(access::Enum))) return false;
  const auto is_fixed = [&](const Member& field) {
    return field.has(access::Static) ||
           (field.has(access::Final) && is_immutable(classes, field.descriptor, depth + 1));
  };
  return has_word(" java/lang/Object java/lang/Enum java/lang/Record ", file->super_name) &&
         std::ranges::all_of(file->fields, is_fixed);
}

// Follows calls to the declared method, and to those that override it in the classes that the code creates.
class Walk {
 public:
  Walk(ClassPath& classes, std::size_t most_methods) : classes_(classes), most_methods_(most_methods) {}

  Consequences run(const Excerpt& excerpt, const std::function<bool(const std::string&)>& may_initialize) {
    scan(excerpt, true);
    finish();
    Consequences own = found_;
    for (std::size_t i = 0; may_initialize && i < used_.size(); ++i) {
      if (only_tunes_itself(used_[i]->name) || !may_initialize(used_[i]->name)) continue;
      enqueue(*used_[i], used_[i]->method("<clinit>", "()V"));
      finish();
    }
    own.reach = found_.reach;
    return own;
  }

 private:
  void finish() {
    for (; next_ < methods_.size(); ++next_) {
      if (next_ >= most_methods_) {
        found_.reach = Reach::Changes;
        found_.is_plain_function = false;
        return;
      }
      const auto [owner, method] = methods_[next_];
      const std::optional<bytecode::Code> code = bytecode::read_code(*owner, *method);
      if (code) scan({*owner, *code, {0, static_cast<int>(code->instructions.size())}}, false);
    }
  }

  void scan(const Excerpt& excerpt, bool is_start) {
    const auto& [owner, code, range] = excerpt;
    std::optional<bytecode::OperandStack> stack;
    for (int i = range.first; i < range.end; ++i) {
      const Instruction& instruction = code.instructions[i];
      const Op op = instruction.op;
      found_.is_plain_function &= op != Op::Athrow && op != Op::Putstatic && (op != Op::Putfield || is_start);
      note_objects(owner, instruction);
      if (instruction.is_call())
        call(owner.pool.member(instruction.operand), op == Op::Invokevirtual || op == Op::Invokeinterface);
      if (op != Op::Getstatic && op != Op::Putstatic) continue;
      const MemberRef field = owner.pool.member(instruction.operand);
      const std::string key = field_key(classes_, field);
      if (key.empty()) continue;
      use(classes_.declaring_class(field));
      found_.may_read_environment = true;
      if (op == Op::Getstatic) {
        if (!stack) stack.emplace(code, owner.pool);
        if (!may_change_object(classes_, owner, code, *stack, i)) continue;
        note_objects_in(field);
      }
      found_.is_plain_function = false;
      if (!only_tunes_itself(key)) found_.static_fields.insert(key);
    }
  }

  void note_objects(const ClassFile& owner, const Instruction& instruction) {
    if (instruction.op == Op::New) create(owner.pool.class_name(instruction.operand));
    if (instruction.op != Op::Invokedynamic) return;
    for (const MemberRef& method : referenced_methods(owner, instruction)) {
      if (method.name == "<init>") create(std::string(method.owner));
      call(method, !is_jdk_name(method.owner) && !method.name.starts_with("lambda$"));
    }
  }

  // The lambdas and classes that a static field starts with tell where a call on it may go.
  void note_objects_in(const MemberRef& field) {
    const ClassFile* owner = classes_.declaring_class(field);
    const Member* initializer = owner != nullptr ? owner->method("<clinit>", "()V") : nullptr;
    if (initializer == nullptr || !opened_fields_.insert(owner->field(field.name)).second) return;
    const std::optional<bytecode::Code> code = bytecode::read_code(*owner, *initializer);
    if (!code) return;
    for (const auto [first, end] : bytecode::OperandStack(*code, owner->pool).independent_statements()) {
      const Instruction& last = code->instructions[end - 1];
      if (last.op != Op::Putstatic || owner->pool.member(last.operand).name != field.name) continue;
      for (int i = first; i < end; ++i) note_objects(*owner, code->instructions[i]);
    }
  }

  void call(const MemberRef& callee, bool is_virtual) {
    const Guard guard = guard_for(classes_, callee);
    found_.reach = std::max(found_.reach, guard.reach);
    found_.may_read_environment |= guard.is_source;
    if (is_logging(callee.owner)) return;
    if (is_virtual && virtual_calls_.emplace(callee.owner, callee.name, callee.descriptor).second) {
      for (const ClassFile* file : created_) dispatch(*file, callee);
    }
    const ClassFile* owner = is_jdk_name(callee.owner) ? nullptr : classes_.declaring_class(callee);
    if (owner == nullptr || is_jdk_name(owner->name)) return;
    const Member* method = owner->method(callee.name, callee.descriptor);
    found_.is_plain_function &=
        method->has(access::Static) || (method->has(access::Private) && method->name != "<init>");
    use(owner);
    enqueue(*owner, method);
    // A factory or a service loader hides which class it is. Reading a whole jar to learn it costs too much.
    const bytecode::ClassSource* source = classes_.source_of(owner->name);
    if (!method->has(access::Abstract) || !fs::is_directory(source->path())) return;
    for (const std::string& subtype : classes_.direct_subtypes(owner->name, *source)) create(subtype);
  }

  void create(const std::string& name) {
    const ClassFile* file = is_jdk_name(name) || is_logging(name) ? nullptr : classes_.try_find(name);
    if (file == nullptr || std::ranges::count(created_, file) > 0) return;
    created_.push_back(file);
    for (const auto& [owner, method, descriptor] : virtual_calls_)
      dispatch(*file, {owner, method, descriptor});
    // The JDK may call these.
    const bool is_callback = file->attribute("EnclosingMethod") != nullptr;
    for (const Member& method : file->methods) {
      if (is_callback || has_word(" run call visitFile preVisitDirectory postVisitDirectory ", method.name))
        enqueue(*file, &method);
    }
  }

  void dispatch(const ClassFile& receiver, const MemberRef& callee) {
    if (!classes_.inherits(receiver.name, callee.owner)) return;
    const ClassFile* owner = classes_.declaring_class({receiver.name, callee.name, callee.descriptor});
    if (owner != nullptr && !is_jdk_name(owner->name))
      enqueue(*owner, owner->method(callee.name, callee.descriptor));
  }

  void enqueue(const ClassFile& owner, const Member* method) {
    if (method != nullptr && seen_.insert(method).second) methods_.emplace_back(&owner, method);
  }

  void use(const ClassFile* file) {
    if (file != nullptr && std::ranges::count(used_, file) == 0) used_.push_back(file);
  }

  ClassPath& classes_;
  std::size_t most_methods_;
  Consequences found_;
  std::vector<std::pair<const ClassFile*, const Member*>> methods_;
  std::size_t next_ = 0;
  std::set<const Member*> seen_;
  std::set<const Member*> opened_fields_;
  std::set<std::tuple<std::string_view, std::string_view, std::string_view>> virtual_calls_;
  std::vector<const ClassFile*> created_;
  std::vector<const ClassFile*> used_;
};

}  // namespace

std::string field_key(ClassPath& classes, const MemberRef& field) {
  if (is_jdk_name(field.owner) || is_logging(field.owner) || is_logging(class_in(field.descriptor)))
    return {};
  const ClassFile* owner = classes.declaring_class(field);
  return owner == nullptr || is_jdk_name(owner->name) ? "" : fmt::format("{}.{}", owner->name, field.name);
}

bool may_change_object(ClassPath& classes, const ClassFile& owner, const bytecode::Code& code,
                       const bytecode::OperandStack& stack, int index) {
  const std::string_view type = owner.pool.member(code.instructions[index].operand).descriptor;
  if (is_immutable(classes, type)) return false;
  const Instruction& consumer = code.instructions[stack.consumer_of(index)];
  if (consumer.is_between(Op::Iaload, Op::Saload)) return !is_immutable(classes, type.substr(1));
  if (consumer.op == Op::Getfield)
    return !is_immutable(classes, owner.pool.member(consumer.operand).descriptor);
  if (!consumer.is_call()) return !consumer.is_conditional() && consumer.op != Op::Arraylength;
  const MemberRef callee = owner.pool.member(consumer.operand);
  // A supplier's `get` may fill its cache.
  return !is_jdk_name(callee.owner) || callee.descriptor == "()Ljava/lang/Object;"
             ? callee.name != "clone"
             : !is_jdk_query(callee.name);
}

Consequences consequences_of(ClassPath& classes, const Excerpt& excerpt, std::size_t most_methods,
                             const std::function<bool(const std::string&)>& may_initialize) try {
  return Walk(classes, most_methods).run(excerpt, may_initialize);
} catch (const bytecode::FormatError&) {
  return {.reach = Reach::Changes, .is_plain_function = false};
}

}  // namespace joulegate::generator
