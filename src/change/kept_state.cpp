#include "change/kept_state.hpp"

#include <algorithm>

#include "bytecode/attributes.hpp"
#include "bytecode/class_path.hpp"
#include "bytecode/code.hpp"
#include "model/change.hpp"
#include "support/text.hpp"

namespace joulegate::change {
namespace {

bool names_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != text.npos; });
}

class FieldSurvey {
 public:
  explicit FieldSurvey(const std::vector<fs::path>& folders) : classes_(folders) {
    for (const auto& source : classes_.sources()) {
      for (const std::string& name : source->names()) {
        if (const bytecode::ClassFile* file = classes_.try_find(name)) add_class(*file);
      }
    }
  }

  std::map<std::string, std::set<KeptField>> take() {
    for (auto& [method, fields] : used_)
      std::erase_if(fields, [&](const KeptField& field) { return !filled_.contains(field); });
    return std::move(used_);
  }

 private:
  // The project's own objects are judged by their fields.
  bool can_hold_more(const bytecode::MemberRef& field, bool is_static) {
    const std::string_view type = field.descriptor;
    if (!type.starts_with('L')) return false;
    if (names_one_of(type, {"Map;", "List;", "Set;", "Collection;", "Deque;", "Queue;", "Cache", "/Atomic",
                            "Reference;", "ThreadLocal", "Supplier;", "Lazy"}))
      return true;
    if (!is_static || names_one_of(type, {"Log", "Format", "Locale", "Pattern"})) return false;
    if (type.starts_with("Ljava/")) return starts_with_one_of(type, {"Ljava/util/", "Ljava/lang/StringB"});
    return classes_.try_find(std::string(type.substr(1, type.size() - 2))) == nullptr;
  }

  void add_class(const bytecode::ClassFile& file) {
    for (const bytecode::Member& method : file.methods) try {
        if (method.name != "<clinit>") add_method(file, method);
      } catch (const bytecode::FormatError&) {
        continue;  // no JVM runs it either
      }
  }

  void add_method(const bytecode::ClassFile& file, const bytecode::Member& method) {
    using bytecode::Op;
    std::set<KeptField>& used = used_[method_name(bytecode::dotted(file.name), method.name)];
    for (const std::string& annotation : bytecode::annotations(file, method)) {
      if (names_one_of(annotation, {"Cache"})) filled_.insert(*used.emplace().first);
    }
    const std::vector<bytecode::Instruction> code =
        bytecode::read_code(file, method).value_or(bytecode::Code{}).instructions;
    const bool stores_in_array = std::ranges::any_of(
        code, [](const bytecode::Instruction& each) { return each.is_between(Op::Iastore, Op::Sastore); });
    std::set<KeptField> read;
    for (const bytecode::Instruction& each : code) {
      if (!each.is_between(Op::Getstatic, Op::Putfield)) continue;
      const bytecode::MemberRef reference = file.pool.member(each.operand);
      const bytecode::ClassFile* owner = classes_.declaring_class(reference);
      if (owner == nullptr || reference.name.starts_with('$')) continue;
      const KeptField field{bytecode::dotted(owner->name), std::string(reference.name),
                            each.op <= Op::Putstatic};
      // A setter of an object keeps nothing by itself. A lazy field is read first.
      const bool is_filled = each.op == Op::Putstatic || (each.op == Op::Putfield && read.contains(field)) ||
                             (stores_in_array && field.is_static && reference.descriptor.starts_with('[')) ||
                             can_hold_more(reference, field.is_static);
      if (is_filled) filled_.insert(field);
      if (each.op == Op::Getfield) read.insert(field);
      if (method.name != "<init>" || field.is_static) used.insert(field);
    }
  }

  bytecode::ClassPath classes_;
  std::map<std::string, std::set<KeptField>> used_;
  std::set<KeptField> filled_;
};

}  // namespace

std::map<std::string, std::set<KeptField>> kept_fields_by_method(const std::vector<fs::path>& folders) {
  return FieldSurvey(folders).take();
}

}  // namespace joulegate::change
