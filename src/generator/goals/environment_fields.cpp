#include "generator/goals/environment_fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/goals/consequences.hpp"
#include "generator/testcase/libraries.hpp"
#include "support/text.hpp"

namespace joulegate::generator {
namespace {

using bytecode::ClassFile;
using bytecode::ClassPath;
using bytecode::Code;
using bytecode::Instruction;
using bytecode::Member;
using bytecode::Op;
using bytecode::OperandStack;
using bytecode::Range;
using Store = EnvironmentFields::Store;

constexpr std::size_t most_methods_of_a_store = 16, most_methods_of_a_statement = 3000;
constexpr std::size_t longest_initializer =
    12'000;  // in instructions, with room for a hook in each statement

std::vector<Range> statements_of_initializer(const ClassFile& file, const Code& code) {
  if (code.instructions.size() > longest_initializer)
    return {{0, static_cast<int>(code.instructions.size())}};
  return OperandStack(code, file.pool).independent_statements();
}

bool has_instruction(const Code& code, Range range, Op first, Op last) {
  return std::any_of(code.instructions.begin() + range.first, code.instructions.begin() + range.end,
                     [&](const Instruction& it) { return it.is_between(first, last); });
}

bool may_read_something(const Code& code, Range range) {
  return has_instruction(code, range, Op::Getstatic, Op::Getstatic) ||
         has_instruction(code, range, Op::Getfield, Op::Getfield) ||
         has_instruction(code, range, Op::Invokevirtual, Op::Invokedynamic);
}

// A helper that could as well be static.
bool ignores_receiver(const ClassFile& file, const Instruction& call) {
  const bytecode::MemberRef callee = call.is_call() ? file.pool.member(call.operand) : bytecode::MemberRef{};
  const Member* method = callee.owner == file.name ? file.method(callee.name, callee.descriptor) : nullptr;
  const std::optional<Code> code = method != nullptr ? bytecode::read_code(file, *method) : std::nullopt;
  return code && std::ranges::none_of(code->instructions, [](const Instruction& it) {
           return it.op == Op::Aload && it.operand == 0;
         });
}

// The fields of `this` that the statement sets or changes. None if it also uses a parameter, passes `this`
// on, or sets another object's field.
std::set<std::string> fields_set_by(ClassPath& classes, const Excerpt& statement, const OperandStack& stack) {
  const auto& [file, code, range] = statement;
  std::set<std::string> fields;
  std::set<int> variables;
  std::set<int> own_accesses;
  for (int i = range.first; i < range.end; ++i) {
    const Instruction& it = code.instructions[i];
    if (it.is_between(Op::Istore, Op::Astore)) variables.insert(it.operand);
    if (it.op == Op::Aload && it.operand == 0) {
      const int use = stack.consumer_of(i);
      if (!code.instructions[use].is_between(Op::Getfield, Op::Putfield) &&
          !ignores_receiver(file, code.instructions[use]))
        return {};
      own_accesses.insert(use);
    } else if (it.is_return() || it.target == range.first ||
               (it.is_between(Op::Iload, Op::Aload) && !variables.contains(it.operand))) {
      return {};
    } else if (it.op == Op::Putfield ||
               (it.op == Op::Getfield && may_change_object(classes, file, code, stack, i))) {
      const bytecode::MemberRef field = file.pool.member(it.operand);
      const std::string key = field_key(classes, field);
      if (!own_accesses.contains(i) || !key.starts_with(file.name + ".")) return {};
      fields.insert(key);
    }
  }
  return fields;
}

bool sets_any(const ClassFile& file, const Code& code, const std::set<std::string>& fields) {
  return std::ranges::any_of(code.instructions, [&](const Instruction& it) {
    return it.op == Op::Putfield &&
           fields.contains(fmt::format("{}.{}", file.name, file.pool.member(it.operand).name));
  });
}

std::vector<Store> find_stores(ClassPath& classes, const ClassFile& file) try {
  std::vector<Store> stores;
  std::vector<std::pair<const Member*, Code>> constructors;
  for (const Member& method : file.methods) {
    std::optional<Code> code = method.name == "<init>" ? bytecode::read_code(file, method) : std::nullopt;
    if (!code) continue;
    const OperandStack stack(*code, file.pool);
    const std::size_t earlier = stores.size();
    for (const Range range : stack.independent_statements()) {
      if (!may_read_something(*code, range)) continue;
      std::set<std::string> fields = fields_set_by(classes, {file, *code, range}, stack);
      if (fields.empty()) continue;
      const Consequences found = consequences_of(classes, {file, *code, range}, most_methods_of_a_store);
      const bool may_copy_a_store =
          stores.size() > earlier && has_instruction(*code, range, Op::Getfield, Op::Getfield);
      if ((found.may_read_environment || may_copy_a_store) && found.is_plain_function &&
          found.reach == Reach::None)
        stores.push_back({&method, range, std::move(fields)});
    }
    constructors.emplace_back(&method, std::move(*code));
  }
  // A field counts for all objects at once. Where another constructor sets it in its own way, tests take
  // that.
  const std::vector<Store> all = stores;
  std::erase_if(stores, [&](const Store& store) {
    return std::ranges::any_of(constructors, [&](const auto& other) {
      const auto is_alike = [&](const Store& each) {
        return each.constructor == other.first && each.fields == store.fields;
      };
      return sets_any(file, other.second, store.fields) && std::ranges::none_of(all, is_alike);
    });
  });
  return stores;
} catch (const bytecode::FormatError&) {
  return {};
}

}  // namespace

const std::vector<Store>& EnvironmentFields::stores_of(const ClassFile& file) {
  const auto [entry, is_new] = stores_.try_emplace(&file);
  if (is_new && !is_logging(file.name)) entry->second = find_stores(classes_, file);
  return entry->second;
}

bool EnvironmentFields::is_stored(const bytecode::MemberRef& field, const std::string& key) {
  return std::ranges::any_of(stores_of(*classes_.declaring_class(field)),
                             [&](const Store& store) { return store.fields.contains(key); });
}

Instruction EnvironmentFields::push(std::string_view text) { return {Op::Ldc, pool_.add_string(text)}; }

Instruction EnvironmentFields::call(std::string_view name, std::string_view descriptor) {
  return {Op::Invokestatic,
          pool_.add_member(bytecode::Tag::Method, {"joulegate/probe/Environment", name, descriptor})};
}

void EnvironmentFields::add_hooks(const Member& method, const Code& code, CallSites& sites,
                                  std::vector<bytecode::Patch>& patches) {
  if (is_logging(file_.name)) return;
  const auto put_before = [&](int index, std::initializer_list<Instruction> hook) {
    patches.at(index).before.insert(patches.at(index).before.end(), hook);
  };
  const bool is_initializer = method.name == "<clinit>";
  if (is_initializer && !only_tunes_itself(file_.name)) {
    for (const Range range : statements_of_initializer(file_, code)) {
      if (range.first > 0 && !may_read_something(code, range)) continue;
      put_before(range.first, {push(file_.name), bytecode::push_int(range.first, pool_),
                               call("beginStatement", "(Ljava/lang/String;I)V")});
    }
  }
  for (const Store& store : stores_of(file_)) {
    if (store.constructor != &method) continue;
    put_before(store.range.first,
               {push(join(store.fields, "\n")), call("beginStore", "(Ljava/lang/String;)V")});
    put_before(store.range.end, {call("endStore", "()V")});
  }
  const bool is_one_statement = is_initializer && code.instructions.size() > longest_initializer;
  for (int i = 0; i < static_cast<int>(patches.size()); ++i) {
    const Instruction& it = code.instructions[i];
    if (it.op != Op::Getstatic && it.op != Op::Getfield) continue;
    const bytecode::MemberRef field = file_.pool.member(it.operand);
    if (is_one_statement && field.owner == file_.name) continue;
    const std::string key = field.name == "$assertionsDisabled" ? "" : field_key(classes_, field);
    if (key.empty() || (it.op == Op::Getfield ? !is_stored(field, key) : only_tunes_itself(key))) continue;
    // Afterwards, as the read itself may be what runs the field's initializer.
    if (!sites.only_logs(i)) patches[i].after = {push(key), call("readField", "(Ljava/lang/String;)V")};
  }
}

std::string describe_statement(ClassPath& classes, const std::string& class_name, int first_instruction,
                               const std::set<std::string>& initialized) {
  const ClassFile* file = classes.try_find(class_name);
  const Member* initializer = file != nullptr ? file->method("<clinit>", "()V") : nullptr;
  const std::optional<Code> code =
      initializer != nullptr ? bytecode::read_code(*file, *initializer) : std::nullopt;
  if (!code) return "0";
  const std::vector<Range> statements = statements_of_initializer(*file, *code);
  const auto statement = std::ranges::find(statements, first_instruction, &Range::first);
  if (statement == statements.end()) return "0";
  const Consequences found =
      consequences_of(classes, {*file, *code, *statement}, most_methods_of_a_statement,
                      [&](const std::string& name) { return !initialized.contains(name); });
  return fmt::format("{}\n{}", static_cast<int>(found.reach), join(found.static_fields, "\n"));
}

}  // namespace joulegate::generator
